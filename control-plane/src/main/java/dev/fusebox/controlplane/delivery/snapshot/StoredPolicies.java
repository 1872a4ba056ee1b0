package dev.fusebox.controlplane.delivery.snapshot;

import dev.fusebox.controlplane.editing.policy.PolicyVersion;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.protocol.PolicyMessages;
import dev.fusebox.protocol.v1.Policy;
import io.quarkus.runtime.util.HashUtil;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Every policy as a message, and each service's share of them. Immutable, and kept for as long as no policy changes. */
final class StoredPolicies {
    static final StoredPolicies EMPTY = new StoredPolicies(new TreeMap<>());

    /** The digest is the same on every replica, since fields are written in the order of core's tables. */
    private record Entry(@Nullable String service, Policy message, String digest) {}

    record Share(List<Policy> policies, String digest) {}

    private final SortedMap<String, Entry> entries;
    private final Set<String> namedServices;
    private final Map<String, Share> shares = new ConcurrentHashMap<>();

    private StoredPolicies(SortedMap<String, Entry> entries) {
        this.entries = entries;
        namedServices = entries.values().stream()
                .map(Entry::service)
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
    }

    /** The changes are oldest first. */
    StoredPolicies with(List<PolicyVersion> changes) {
        if (changes.isEmpty()) {
            return this;
        }
        SortedMap<String, Entry> next = new TreeMap<>(entries);
        // In parallel, since an override that is saved meanwhile waits for this.
        changes.parallelStream()
                .map(change -> Map.entry(change.name(), entryOf(change)))
                .forEachOrdered(change -> next.compute(
                        change.getKey(), (name, old) -> change.getValue().orElse(null)));
        return new StoredPolicies(next);
    }

    boolean names(String service) {
        return namedServices.contains(service);
    }

    /** All the services that no policy names have the same share. */
    Share shareOf(String service) {
        return shares.computeIfAbsent(names(service) ? service : "", this::gather);
    }

    private Share gather(String service) {
        List<Entry> own = entries.values().stream()
                .filter(entry -> entry.service() == null || entry.service().equals(service))
                .toList();
        return new Share(
                own.stream().map(Entry::message).toList(),
                HashUtil.sha256(own.stream().map(Entry::digest).collect(Collectors.joining())));
    }

    /** Empty for a deletion. */
    private static Optional<Entry> entryOf(PolicyVersion change) {
        return Optional.ofNullable(change.policy()).map(policy -> {
            Policy message = PolicyMessages.toMessage(new VersionedPolicy(policy, change.version()));
            return new Entry(policy.service().orElse(null), message, HashUtil.sha256(message.toByteArray()));
        });
    }
}
