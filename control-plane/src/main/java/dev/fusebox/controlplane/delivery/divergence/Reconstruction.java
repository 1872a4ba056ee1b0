package dev.fusebox.controlplane.delivery.divergence;

import dev.fusebox.Policy;
import dev.fusebox.controlplane.editing.override.HeldOverrides.Held;
import dev.fusebox.controlplane.editing.override.OverrideOrder;
import dev.fusebox.controlplane.editing.policy.PolicyVersion;
import dev.fusebox.internal.policy.Capabilities;
import dev.fusebox.internal.policy.KnownParts;
import dev.fusebox.internal.policy.PolicyFields;
import dev.fusebox.internal.policy.Scope;
import io.quarkus.runtime.util.HashUtil;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out the lost store: the database, overwritten by each service's snapshot in the order of their revisions. */
final class Reconstruction {
    final List<String> services = new ArrayList<>();
    final Map<String, Policy> storedPolicies = new TreeMap<>();
    final Map<String, Policy> policies;
    final Map<UUID, Held> storedOverrides = new TreeMap<>();
    final Map<UUID, Held> overrides;

    /** The services with a limited token whose word on the whole fleet would change the result, oldest snapshot first. */
    final List<String> notAccepted = new ArrayList<>();

    /** By policy name or override id, the service whose snapshot had the last word. */
    final Map<Object, String> sources = new HashMap<>();

    /** Those of the overrides as the agents have them. */
    final Map<UUID, Long> createdRevisions = new HashMap<>();

    /** When operators changed what since the agents were found. It stays as it is, unless a snapshot is later still. */
    private final Map<Object, Instant> newer;

    Reconstruction(List<PolicyVersion> current, List<OverrideOrder> stored, Map<Object, Instant> newer) {
        current.forEach(version -> storedPolicies.put(version.name(), Objects.requireNonNull(version.policy())));
        stored.forEach(order -> storedOverrides.put(order.id(), Held.of(order)));
        policies = new TreeMap<>(storedPolicies);
        overrides = new TreeMap<>(storedOverrides);
        this.newer = newer;
    }

    private Reconstruction(Reconstruction other) {
        storedPolicies.putAll(other.storedPolicies);
        policies = new TreeMap<>(other.policies);
        overrides = new TreeMap<>(other.overrides);
        newer = other.newer;
    }

    /** Unless it is trusted with the whole fleet, a snapshot speaks only for what is its own service's alone. */
    void overwriteWith(HeldSnapshot held, boolean trusted, Instant now) {
        services.add(held.service());
        held.createdRevisions().forEach(trusted ? createdRevisions::put : createdRevisions::putIfAbsent);
        if (trusted) {
            notAccepted.clear();
            overwriteWithin(held, scope -> scope.reachesService(held.service()), now);
            return;
        }
        overwriteWithin(held, scope -> held.service().equals(scope.service()), now);
        Reconstruction ifTrusted = new Reconstruction(this);
        ifTrusted.overwriteWith(held, true, now);
        if (!ifTrusted.policies.equals(policies) || !ifTrusted.overrides.equals(overrides)) {
            notAccepted.add(held.service());
        }
    }

    private void overwriteWithin(HeldSnapshot held, Predicate<Scope> speaksFor, Instant now) {
        Predicate<Object> replaceable =
                key -> !newer.getOrDefault(key, Instant.MIN).isAfter(Instant.ofEpochMilli(held.timeMillis()));
        Map<String, Policy> before = Map.copyOf(policies);
        overwrite(held.service(), policies, held.policies(), replaceable, policy -> speaksFor.test(Scope.of(policy)));
        policies.replaceAll((name, policy) -> held.policies().containsKey(name) && replaceable.test(name)
                ? withUnsentParts(policy, before.get(name), held.leftOut().getOrDefault(name, List.of()))
                : policy);
        overwrite(held.service(), overrides, held.overrides(), replaceable, order -> speaksFor.test(order.scope()));
        overrides
                .values()
                .removeIf(
                        order -> order.expiresAt() != null && !order.expiresAt().isAfter(now));
    }

    /** A service's snapshot speaks only for what reaches that service, so it takes no name away from another. */
    private <K, V> void overwrite(
            String service, Map<K, V> all, Map<K, V> held, Predicate<Object> replaceable, Predicate<V> reachesIt) {
        for (K key : List.copyOf(all.keySet())) {
            if (replaceable.test(key) && reachesIt.test(all.get(key))) {
                all.remove(key);
                sources.put(key, service);
            }
        }
        held.forEach((key, value) -> {
            if (replaceable.test(key) && reachesIt.test(value) && all.putIfAbsent(key, value) == null) {
                sources.put(key, service);
            }
        });
    }

    List<String> changedPolicies() {
        return changed(storedPolicies, policies);
    }

    List<UUID> changedOverrides() {
        return changed(storedOverrides, overrides);
    }

    boolean differs() {
        return !storedPolicies.equals(policies) || !storedOverrides.equals(overrides);
    }

    /** As the agents hold it, or else as the database does. */
    Held either(UUID id) {
        return Objects.requireNonNull(overrides.getOrDefault(id, storedOverrides.get(id)));
    }

    /** Of both sides of every difference. */
    String digest() {
        Stream<String> sides = Stream.concat(
                changedPolicies().stream()
                        .flatMap(name -> Stream.of(storedPolicies.get(name), policies.get(name)))
                        .map(policy -> policy == null ? "" : policy.toMap().toString()),
                changedOverrides().stream()
                        .flatMap(id -> Stream.of(storedOverrides.get(id), overrides.get(id)))
                        .map(String::valueOf));
        return HashUtil.sha256(sides.collect(Collectors.joining("\n")));
    }

    /** A snapshot has no description, owner or runbook, and no part that its agents lack, so those stay as they were known before it. */
    private static Policy withUnsentParts(Policy held, @Nullable Policy stored, List<String> leftOut) {
        if (stored == null) {
            return held;
        }
        Map<String, Object> fields = Capabilities.copying(leftOut, stored.toMap(), held.toMap());
        stored.description().ifPresent(text -> fields.put(PolicyFields.DESCRIPTION.name(), text));
        stored.owner().ifPresent(owner -> fields.put(PolicyFields.OWNER.name(), owner));
        stored.runbook().ifPresent(link -> fields.put(PolicyFields.RUNBOOK.name(), link));
        return KnownParts.of(fields).policy();
    }

    private static <K> List<K> changed(Map<K, ?> before, Map<K, ?> after) {
        return Stream.concat(before.keySet().stream(), after.keySet().stream())
                .distinct()
                .filter(key -> !Objects.equals(before.get(key), after.get(key)))
                .sorted()
                .toList();
    }
}
