package dev.fusebox.internal.fleet;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.internal.breaker.Breaker;
import dev.fusebox.internal.breaker.OutcomeHistory;
import dev.fusebox.internal.lease.CircuitReport;
import dev.fusebox.internal.lease.FleetVerdict;
import dev.fusebox.internal.lease.LeaseRequests;
import dev.fusebox.internal.lease.LeaseTerms;
import dev.fusebox.internal.lease.Leases;
import dev.fusebox.internal.lease.PoolRules;
import dev.fusebox.internal.lease.ShareLease;
import dev.fusebox.internal.lease.ShareRequest;
import dev.fusebox.internal.policy.ResolvedPolicy.Sourced;
import dev.fusebox.internal.ratelimit.LimitName;
import dev.fusebox.internal.ratelimit.RateLimiter;
import dev.fusebox.internal.time.Environment;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * An instance's limits and breakers with {@code scope: fleet}. The link asks it what to say, ten times a second and when there is
 * news, and gives it the answers. No call comes here, but for the one that makes an endpoint. Thread-safe.
 */
public final class FleetClient {
    /** How often {@link #next} is to be called while it {@linkplain #isInUse is in use}. */
    public static final Duration INTERVAL = Duration.ofMillis(100);

    private final ReentrantLock lock = new ReentrantLock();
    private final Environment environment;
    private final System.Logger log;
    private final long origin;
    private final Map<LimitName, LimitClient> limits = new LinkedHashMap<>();
    private final Map<String, CircuitClient> circuits = new LinkedHashMap<>();

    /** Also those of endpoints that have not been called yet, so that they start open. */
    private final Map<String, HeardVerdict> verdicts = new HashMap<>();

    private final Map<LimitName, FallbackShare> fallbacks = new HashMap<>();
    private final Set<LimitName> warned = new HashSet<>();
    private final List<CircuitReport> circuitsLeft = new ArrayList<>();

    /** The limiters and breakers for which there was no room. */
    private final Set<Object> leftOut = Collections.newSetFromMap(new WeakHashMap<>());

    private volatile @Nullable Runnable onNews;
    private volatile int instances = 1;
    private volatile boolean inUse;
    private long lastSent = -1;
    private int leftOutTold;

    public FleetClient(Environment environment, System.Logger log) {
        this.environment = environment;
        this.log = log;
        this.origin = environment.nanos();
    }

    /** For an agent with a control plane, before any endpoint is made. The action must only wake the link's thread. */
    public void link(Map<LimitName, FallbackShare> cached, Runnable action) {
        onNews = action;
        locked(() -> fallbacks.putAll(cached));
    }

    public boolean isInUse() {
        return inUse;
    }

    /** Does nothing for one that it has, or whose scope is the instance. One that may not join gets an even share. */
    public void join(RateLimiter limiter, boolean mayJoin) {
        LimitName name = limiter.fleetName();
        if (name != null) {
            locked(() -> joinLimit(name, limiter, mayJoin));
        }
    }

    /** With null, or a breaker whose scope is the instance, the endpoint leaves. */
    public void join(String endpoint, @Nullable Breaker breaker, @Nullable Sourced<BreakerPolicy> section) {
        OutcomeHistory history = breaker == null ? null : breaker.history();
        if (onNews == null || (history == null && !inUse)) {
            return;
        }
        locked(() -> {
            CircuitClient known = circuits.get(endpoint);
            if (known != null && !known.history.equals(history)) {
                circuits.remove(endpoint);
                circuitsLeft.add(CircuitReport.leaving(endpoint));
            }
            if (breaker != null && history != null && section != null) {
                joinCircuit(endpoint, breaker, history, PoolRules.of(section));
            } else {
                leftOut.remove(breaker);
            }
        });
    }

    /** For a new stream. */
    public void reportAgain() {
        locked(() -> {
            limits.values().forEach(LimitClient::owe);
            circuits.values().forEach(CircuitClient::owe);
            leftOutTold = 0;
        });
    }

    /** Returns whether a fallback share has changed. */
    public boolean receive(Leases leases) {
        if (leases.reportAgain()) {
            reportAgain();
        }
        if (leases.instances() > 0) {
            instances = leases.instances();
        }
        lock.lock();
        try {
            long nanos = environment.nanos();
            verdicts.values().removeIf(heard -> heard.hasLapsed(uptime(nanos)));
            leases.verdicts().forEach(verdict -> receive(verdict, nanos));
            boolean changed = false;
            for (ShareLease lease : leases.shares()) {
                LimitClient limit = limits.get(lease.limit());
                if (limit != null && limit.receive(lease, uptime(nanos))) {
                    FallbackShare fallback = new FallbackShare(lease.fallback(), lease.calls());
                    changed |= !fallback.equals(fallbacks.put(lease.limit(), fallback));
                }
            }
            return changed;
        } finally {
            lock.unlock();
        }
    }

    /** For the disk cache. Those of limits that are not in use are kept while they are few. */
    public Map<LimitName, FallbackShare> fallbacks() {
        lock.lock();
        try {
            if (fallbacks.size() > 2 * LeaseTerms.MAX_IN_AGENT) {
                fallbacks.keySet().retainAll(limits.keySet());
            }
            return Map.copyOf(fallbacks);
        } finally {
            lock.unlock();
        }
    }

    /** Null while there is nothing to say. It must be called also while there is no stream, and then its result is dropped. */
    public @Nullable LeaseRequests next() {
        lock.lock();
        try {
            long nanos = environment.nanos();
            long now = uptime(nanos);
            if (now <= lastSent) {
                return null;
            }
            List<ShareRequest> shares = new ArrayList<>();
            List.copyOf(limits.entrySet()).forEach(limit -> ask(limit.getKey(), limit.getValue(), now, shares));
            // An endpoint that has come back says so itself, and a leave beyond the size of a message goes unsaid.
            List<CircuitReport> reports = circuitsLeft.stream()
                    .filter(left -> !circuits.containsKey(left.endpoint()))
                    .limit(LeaseTerms.MAX_IN_AGENT)
                    .collect(Collectors.toCollection(ArrayList::new));
            circuitsLeft.clear();
            circuits.values().stream()
                    .map(circuit -> circuit.next(nanos))
                    .filter(Objects::nonNull)
                    .forEach(reports::add);
            inUse = !limits.isEmpty() || !circuits.isEmpty();
            if (shares.isEmpty() && reports.isEmpty() && leftOutTold == leftOut.size()) {
                return null;
            }
            lastSent = now;
            leftOutTold = leftOut.size();
            return new LeaseRequests(now, shares, reports, leftOutTold);
        } finally {
            lock.unlock();
        }
    }

    /** What to say last, so that the decider knows exactly which turns stay in use. Null if it takes no limit. */
    public @Nullable LeaseRequests leave() {
        lock.lock();
        try {
            lastSent = Math.max(lastSent + 1, uptime(environment.nanos()));
            List<ShareRequest> shares =
                    limits.values().stream().map(limit -> limit.leave(lastSent)).toList();
            limits.clear();
            return shares.isEmpty() ? null : new LeaseRequests(lastSent, shares, List.of(), 0);
        } finally {
            lock.unlock();
        }
    }

    private void ask(LimitName name, LimitClient limit, long now, List<ShareRequest> shares) {
        if (!limit.isInUse()) {
            limits.remove(name);
            shares.add(limit.leave(now));
            return;
        }
        Optional.ofNullable(limit.next(now)).ifPresent(shares::add);
        if (limit.hasGoneWithoutLease(now) && !fallbacks.containsKey(name)) {
            warnOfWholeLimit(name);
        }
    }

    private void joinLimit(LimitName name, RateLimiter limiter, boolean mayJoin) {
        LimitClient known = limits.get(name);
        if (onNews == null) {
            warnOfWholeLimit(name);
        } else if (!mayJoin || (known == null && isFull())) {
            limits.remove(name);
            limiter.allow((calls, now) -> Math.max(1, calls / instances));
            leftOut.add(limiter);
        } else if (known == null || !known.limiter.equals(limiter)) {
            long nanos = environment.nanos();
            FallbackShare cached = fallbacks.get(name);
            if (cached != null) {
                limiter.allow(LeasedShare.of(cached, nanos));
            }
            limits.put(name, new LimitClient(name, limiter, origin, uptime(nanos)));
            joined(limiter);
        }
    }

    private void joinCircuit(String endpoint, Breaker breaker, OutcomeHistory history, PoolRules rules) {
        CircuitClient known = circuits.get(endpoint);
        if (known != null) {
            known.runUnder(rules);
        } else if (isFull()) {
            leftOut.add(breaker);
        } else {
            long nanos = environment.nanos();
            CircuitClient circuit = new CircuitClient(endpoint, breaker, history, rules, origin, nanos);
            circuits.put(endpoint, circuit);
            history.onTrouble(Objects.requireNonNull(onNews));
            Optional.ofNullable(verdicts.get(endpoint)).ifPresent(heard -> circuit.receive(heard, nanos));
            joined(breaker);
        }
    }

    private void joined(Object member) {
        leftOut.remove(member);
        inUse = true;
        Objects.requireNonNull(onNews).run();
    }

    private void receive(FleetVerdict verdict, long nanos) {
        HeardVerdict before = verdicts.get(verdict.endpoint());
        if (before != null && before.overtakes(verdict)) {
            return;
        }
        HeardVerdict heard = new HeardVerdict(verdict, uptime(nanos));
        verdicts.put(verdict.endpoint(), heard);
        Optional.ofNullable(circuits.get(verdict.endpoint())).ifPresent(circuit -> circuit.receive(heard, nanos));
    }

    /** Logging is a user's code, so it does not run under the lock. */
    private void warnOfWholeLimit(LimitName name) {
        if (warned.add(new LimitName(name.policy(), name.fromCode(), ""))) {
            environment.resume(() -> log.log(
                    Level.WARNING,
                    "The rate limit of the policy " + name.policy() + " is for the fleet, but no control plane has"
                            + " given this instance a share. It applies the whole limit by itself until one does."));
        }
    }

    private boolean isFull() {
        return limits.size() + circuits.size() >= LeaseTerms.MAX_IN_AGENT;
    }

    private long uptime(long nanos) {
        return TimeUnit.NANOSECONDS.toMillis(nanos - origin);
    }

    private void locked(Runnable action) {
        lock.lock();
        try {
            action.run();
        } finally {
            lock.unlock();
        }
    }
}
