package dev.fusebox.internal.snapshot;

import com.google.protobuf.ByteString;
import dev.fusebox.protocol.v1.Policy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The policies of a snapshot, validated. Immutable.
 *
 * @param received every message as it came, refused ones included
 * @param running those that were understood, and those that are kept
 * @param kept the last good versions of the refused ones
 */
record PushedPolicies(
        List<ByteString> received, List<PackedPolicy> running, List<ByteString> kept, List<RefusedPart> refusals) {

    /** What runs before any snapshot. */
    static PushedPolicies before(List<PackedPolicy> running) {
        return new PushedPolicies(List.of(), running, List.of(), List.of());
    }

    /** Only the messages that have changed are parsed, and one at a time. */
    PushedPolicies replacedBy(List<ByteString> messages) {
        Map<ByteString, PackedPolicy> byBytes = new HashMap<>();
        Map<String, PackedPolicy> byName = new HashMap<>();
        for (PackedPolicy policy : running) {
            byBytes.put(policy.bytes(), policy);
            byName.put(policy.name(), policy);
        }
        PushedPolicies next = new PushedPolicies(
                new ArrayList<>(messages.size()),
                new ArrayList<>(messages.size()),
                new ArrayList<>(),
                new ArrayList<>());
        for (ByteString bytes : messages) {
            PackedPolicy unchanged = byBytes.get(bytes);
            if (unchanged != null) {
                next.add(unchanged);
            } else {
                next.validate(bytes, byName);
            }
        }
        return next;
    }

    private void validate(ByteString bytes, Map<String, PackedPolicy> lastGood) {
        Policy message = Policy.getDefaultInstance();
        try {
            message = PackedPolicy.parse(bytes);
            add(PackedPolicy.validate(message, bytes));
        } catch (IllegalArgumentException e) {
            received.add(bytes);
            refusals.add(RefusedPart.policy(message, e));
            PackedPolicy last = lastGood.get(message.getName());
            if (last != null) {
                running.add(last);
                kept.add(last.bytes());
            }
        }
    }

    private void add(PackedPolicy policy) {
        received.add(policy.bytes());
        running.add(policy);
    }
}
