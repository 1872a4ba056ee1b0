package dev.fusebox.controlplane.delivery.snapshot;

import com.google.common.base.Suppliers;
import com.google.protobuf.ByteString;
import dev.fusebox.controlplane.editing.policy.PolicyVersion;
import dev.fusebox.internal.policy.Capabilities;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.protocol.PolicyMessages;
import dev.fusebox.protocol.v1.Policy;
import io.quarkus.runtime.util.HashUtil;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Every policy in memory, for the server's own use and as agents get it. Immutable, and kept for as long as no policy changes. */
final class StoredPolicies {
    static final StoredPolicies EMPTY = new StoredPolicies(new TreeMap<>());

    /** The message is serialized, since it would take ten times the memory otherwise. */
    private record Entry(
            VersionedPolicy policy, Map<String, Object> definition, List<String> needs, Serialized message) {
        static Entry of(PolicyVersion saved) {
            Map<String, Object> definition = saved.definition();
            return new Entry(
                    new VersionedPolicy(Objects.requireNonNull(saved.policy()), saved.version()),
                    definition,
                    Capabilities.neededBy(definition),
                    Serialized.of(PolicyMessages.toMessage(definition, saved.version())));
        }
    }

    /** The digest is the same on every replica. */
    private record Serialized(ByteString bytes, String digest) {
        static Serialized of(Policy message) {
            ByteString bytes = message.toByteString();
            return new Serialized(bytes, HashUtil.sha256(bytes.toByteArray()));
        }
    }

    /** Those that one kind of agent gets. */
    record Selection(List<ByteString> messages, String digest, LeftOutParts leftOut) {}

    private final SortedMap<String, Entry> entries;
    private final Set<String> namedServices = new HashSet<>();
    private final Set<String> needs = new HashSet<>();
    private final Map<Recipient, Selection> selections = new ConcurrentHashMap<>();
    private final Supplier<PolicyIndex> index;

    private StoredPolicies(SortedMap<String, Entry> entries) {
        this.entries = entries;
        for (Entry entry : entries.values()) {
            entry.policy().policy().service().ifPresent(namedServices::add);
            needs.addAll(entry.needs());
        }
        // Only when it is asked for, so that no delivery waits for it.
        index = Suppliers.memoize(() ->
                new PolicyIndex(entries.values().stream().map(Entry::policy).toList()));
    }

    /** The changes are oldest first. */
    StoredPolicies with(List<PolicyVersion> changes) {
        if (changes.isEmpty()) {
            return this;
        }
        SortedMap<String, Entry> next = new TreeMap<>(entries);
        // In parallel, since an override that is saved meanwhile waits for this.
        changes.parallelStream()
                .map(change -> Map.entry(
                        change.name(), Optional.ofNullable(change.policy()).map(present -> Entry.of(change))))
                .forEachOrdered(change -> next.compute(
                        change.getKey(), (name, old) -> change.getValue().orElse(null)));
        return new StoredPolicies(next);
    }

    PolicyIndex index() {
        return index.get();
    }

    Optional<VersionedPolicy> named(String name) {
        return Optional.ofNullable(entries.get(name)).map(Entry::policy);
    }

    boolean names(String service) {
        return namedServices.contains(service);
    }

    /** The capabilities that some policy needs. */
    Set<String> needs() {
        return needs;
    }

    Selection selectionFor(Recipient recipient) {
        return selections.computeIfAbsent(
                names(recipient.service()) ? recipient : recipient.ofAnyService(), this::select);
    }

    private Selection select(Recipient recipient) {
        List<ByteString> messages = new ArrayList<>();
        StringBuilder digests = new StringBuilder();
        LeftOutParts leftOut = new LeftOutParts();
        for (Entry entry : entries.values()) {
            if (entry.policy()
                    .policy()
                    .service()
                    .map(recipient.service()::equals)
                    .orElse(true)) {
                Serialized message = entry.message();
                if (!Collections.disjoint(recipient.lacking(), entry.needs())) {
                    Policy reduced =
                            PolicyForAgent.of(entry.definition(), entry.policy().version(), recipient.lacking());
                    leftOut.note(reduced);
                    message = Serialized.of(reduced);
                }
                messages.add(message.bytes());
                digests.append(message.digest());
            }
        }
        return new Selection(messages, HashUtil.sha256(digests.toString()), leftOut);
    }
}
