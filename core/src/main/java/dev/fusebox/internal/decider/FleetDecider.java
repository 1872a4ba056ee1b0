package dev.fusebox.internal.decider;

import dev.fusebox.DecisionScope;
import dev.fusebox.Policy;
import dev.fusebox.internal.lease.CircuitReport;
import dev.fusebox.internal.lease.LeaseRequests;
import dev.fusebox.internal.lease.LeaseTerms;
import dev.fusebox.internal.lease.ShareLease;
import dev.fusebox.internal.lease.ShareRequest;
import dev.fusebox.internal.ratelimit.LimitName;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Decides every limit and circuit with {@code scope: fleet}, for one term. It starts with no knowledge. Not thread-safe. */
public final class FleetDecider {
    /** No circuit trips this soon, since the instances that have reported by then may be the sick ones. */
    private static final long LEARNING = 2000;

    /** How often what has had no news is looked at. */
    private static final long LOOK_EVERY = 500;

    /** The service is null for a saved policy, whose limit is the same for every service that it reaches. */
    private record LimitKey(LimitName name, @Nullable String service) {}

    private record CircuitKey(String service, String endpoint) {}

    /** The limits and circuits that one instance takes part in. */
    private static final class Membership {
        final Set<LimitKey> limits = new HashSet<>();
        final Set<CircuitKey> circuits = new HashSet<>();
        int leftOutByAgent;
        boolean leftOutHere;

        boolean isFull() {
            return limits.size() + circuits.size() >= LeaseTerms.MAX_IN_AGENT;
        }
    }

    private final Map<LimitKey, LimitDecider> limits = new LinkedHashMap<>();
    private final Map<CircuitKey, CircuitDecider> circuits = new LinkedHashMap<>();
    private final Map<Instance, Membership> members = new HashMap<>();
    private final Set<LimitKey> limitsWithNews = new LinkedHashSet<>();
    private final Set<CircuitKey> circuitsToDecide = new LinkedHashSet<>();
    private final Function<String, Optional<Policy>> saved;
    private final Term term;
    private Decisions decisions = new Decisions();
    private long numbers;
    private long lastLook;
    private long lastSweep;

    /**
     * The term differs from that of every other decider by more than a billion. The key is secret, and the same for all of them. Saved
     * policies are looked up by name.
     */
    public FleetDecider(long term, byte[] key, Function<String, Optional<Policy>> saved, long now) {
        this.term = new Term(term, now, new LeaseSigner(key));
        this.saved = saved;
        this.lastLook = now;
        this.lastSweep = now;
    }

    public boolean isIdle() {
        return limits.isEmpty() && circuits.isEmpty();
    }

    public void hear(Instance instance, LeaseRequests requests, long now) {
        Membership membership = members.computeIfAbsent(instance, absent -> new Membership());
        membership.leftOutByAgent = requests.leftOut();
        requests.shares().forEach(request -> hear(instance, membership, request, requests.sentAt(), now));
        requests.circuits().forEach(report -> hear(instance, membership, report, requests.sentAt(), now));
    }

    /** An instance's stream has ended. Unless it has said goodbye, it may still be calling, and so keeps its shares. */
    public void streamEnded(Instance instance, long lastSentAt, boolean saidGoodbye, long now) {
        Membership membership = members.get(instance);
        if (membership == null) {
            return;
        }
        for (CircuitKey key : membership.circuits) {
            Optional.ofNullable(circuits.get(key)).ifPresent(circuit -> circuit.leave(instance, lastSentAt));
        }
        if (saidGoodbye) {
            members.remove(instance);
            membership.limits.stream()
                    .map(limits::get)
                    .filter(Objects::nonNull)
                    .forEach(limit -> limit.leave(instance, now));
            limitsWithNews.addAll(membership.limits);
        }
    }

    public Decisions decide(long now) {
        if (now - lastLook >= LOOK_EVERY) {
            lastLook = now;
            limitsWithNews.addAll(limits.keySet());
        }
        for (LimitKey key : limitsWithNews) {
            LimitDecider limit = limits.get(key);
            if (limit != null) {
                limit.decide(savedSize(key).orElseGet(limit::reportedSize), now, decisions::add);
            }
        }
        limitsWithNews.clear();
        boolean mayTrip = now - term.began() >= LEARNING;
        circuitsToDecide.removeIf(key -> {
            CircuitDecider circuit = Objects.requireNonNull(circuits.get(key));
            circuit.decide(mayTrip, now, decisions);
            return circuit.isAtRest(now);
        });
        if (now - lastSweep >= 10 * LOOK_EVERY) {
            lastSweep = now;
            sweep(now);
        }
        Decisions made = decisions;
        decisions = new Decisions();
        return made;
    }

    public List<LimitStatus> limits(long now) {
        return limits.entrySet().stream()
                .map(limit -> limit.getValue().status(limit.getKey().service(), now))
                .filter(status -> !status.instances().isEmpty())
                .toList();
    }

    /** Those that have a limit or a circuit which is not decided together, because there are too many. */
    public List<Instance> instancesWithTooMany() {
        return members.entrySet().stream()
                .filter(member -> member.getValue().leftOutByAgent > 0 || member.getValue().leftOutHere)
                .map(Map.Entry::getKey)
                .toList();
    }

    public int instances() {
        return members.size();
    }

    private void hear(Instance instance, Membership membership, ShareRequest request, long sentAt, long now) {
        LimitKey key = keyOf(request.limit(), instance.service());
        if (!membership.limits.contains(key) && (membership.isFull() || (isFull() && !limits.containsKey(key)))) {
            membership.leftOutHere = true;
            int even = Math.max(1, request.calls() / members.size());
            decisions.add(
                    instance,
                    new ShareLease(
                            request.limit(),
                            term.number(),
                            0,
                            sentAt,
                            request.calls(),
                            even,
                            even,
                            ShareLease.Handover.NONE,
                            true,
                            false));
            return;
        }
        LimitSize size = savedSize(key).orElse(new LimitSize(request.calls(), request.per()));
        limits.computeIfAbsent(key, absent -> new LimitDecider(key.name(), term, size, now))
                .hear(instance, request, sentAt, now);
        limitsWithNews.add(key);
        if (request.leaving()) {
            membership.limits.remove(key);
        } else {
            membership.limits.add(key);
        }
    }

    private void hear(Instance instance, Membership membership, CircuitReport report, long sentAt, long now) {
        CircuitKey key = new CircuitKey(instance.service(), report.endpoint());
        if (!membership.circuits.contains(key) && (membership.isFull() || (isFull() && !circuits.containsKey(key)))) {
            membership.leftOutHere = true;
            return;
        }
        circuits.computeIfAbsent(
                        key,
                        absent -> new CircuitDecider(key.service(), key.endpoint(), term.number(), () -> ++numbers))
                .hear(instance, report, sentAt, now);
        circuitsToDecide.add(key);
        if (report.rules() == null) {
            membership.circuits.remove(key);
        } else {
            membership.circuits.add(key);
        }
    }

    /** An agent cannot join the limit of a policy that is for another service. */
    private LimitKey keyOf(LimitName name, String service) {
        boolean ownOnly = name.fromCode()
                || saved.apply(name.policy())
                        .flatMap(Policy::service)
                        .filter(only -> !only.equals(service))
                        .isPresent();
        return new LimitKey(name, ownOnly ? service : null);
    }

    private Optional<LimitSize> savedSize(LimitKey key) {
        return saved.apply(key.name().policy())
                .filter(policy -> key.service() == null)
                .flatMap(Policy::rateLimit)
                .filter(section -> section.enabled() && section.scope() == DecisionScope.FLEET)
                .map(section -> new LimitSize(
                        section.calls(), section.per().plusNanos(999_999).toMillis()));
    }

    private void sweep(long now) {
        limits.values().removeIf(LimitDecider::isEmpty);
        circuits.values().removeIf(circuit -> circuit.isEmpty(now));
        circuitsToDecide.retainAll(circuits.keySet());
        members.forEach((instance, membership) -> {
            membership.limits.removeIf(
                    key -> !limits.containsKey(key) || !limits.get(key).has(instance));
            membership.circuits.removeIf(
                    key -> !circuits.containsKey(key) || !circuits.get(key).has(instance));
            membership.leftOutHere &= isFull() || membership.isFull();
        });
        members.values().removeIf(one -> one.limits.isEmpty() && one.circuits.isEmpty() && !one.leftOutHere);
    }

    private boolean isFull() {
        return limits.size() + circuits.size() >= LeaseTerms.MAX_IN_FLEET;
    }
}
