package dev.fusebox.internal.engine;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.BulkheadPolicy;
import dev.fusebox.CircuitState;
import dev.fusebox.Guard;
import dev.fusebox.internal.breaker.Breaker;
import dev.fusebox.internal.breaker.BreakerRules;
import dev.fusebox.internal.breaker.Transition.Cause;
import dev.fusebox.internal.bulkhead.Compartment;
import dev.fusebox.internal.policy.EffectivePolicy;
import dev.fusebox.internal.policy.EffectivePolicy.Sourced;
import dev.fusebox.internal.retry.RetryBudget;
import dev.fusebox.internal.time.Environment;
import dev.fusebox.internal.traffic.Meter;
import dev.fusebox.internal.traffic.Traffic;
import java.lang.System.Logger.Level;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The lasting state of one endpoint in one instance. Its rules are replaced on each change; the state carries over. */
public final class Endpoint {
    private static final System.Logger LOG = System.getLogger("dev.fusebox");
    private static final int ISOLATED_WITHOUT_BULKHEAD = 64;

    final Environment environment;
    final Meter meter = new Meter();
    final RetryBudget budget = new RetryBudget(meter::callsSoFar);
    /** Every attempt holds one of these slots. It is also the bulkhead, unless that is shared or absent. */
    final Compartment attempts = new Compartment(Compartment.UNLIMITED, (home, kept) -> new Attempt(this, home, kept));

    private final String name;
    private final Observer observer;
    private final Supplier<Directives> directives;
    private final Guard guard = new GuardView(this, CallOptions.PLAIN);
    private final ReentrantLock lock = new ReentrantLock();
    private final AtomicReference<EffectivePolicy> logged = new AtomicReference<>(EffectivePolicy.NONE);
    private volatile Rules rules;
    private volatile @Nullable Compartment isolation;

    Endpoint(String name, Environment environment, Observer observer, Supplier<Directives> directives) {
        this.name = name;
        this.environment = environment;
        this.observer = observer;
        this.directives = directives;
        this.rules = resolve(null);
    }

    public String name() {
        return name;
    }

    public EndpointStatus status() {
        long now = environment.nanos();
        Rules current = rules(now);
        Overrides overrides = current.overrides;
        CircuitState forced = null;
        if (overrides.forcedOpen() || overrides.forcedClosed()) {
            forced = overrides.forcedOpen() ? CircuitState.OPEN : CircuitState.CLOSED;
        }
        return new EndpointStatus(
                current.breaker == null ? null : current.breaker.period(now),
                forced,
                overrides.force(),
                current.policy);
    }

    /** The traffic since the last drain. Only one thread at a time may call it. */
    public Traffic drainTraffic() {
        return meter.drain(attempts.drainPeak());
    }

    Guard guard() {
        return guard;
    }

    Rules currentRules() {
        return rules;
    }

    /** The rules, with any override that has run out taken away. */
    Rules rules(long now) {
        if (rules.overrides.outdated(now)) {
            refresh();
        }
        return rules;
    }

    /** What limits isolated calls when there is no bulkhead. */
    Compartment isolation() {
        Compartment compartment = isolation;
        if (compartment != null) {
            return compartment;
        }
        lock.lock();
        try {
            compartment = isolation;
            if (compartment == null) {
                compartment = new Compartment(ISOLATED_WITHOUT_BULKHEAD);
                isolation = compartment;
            }
            return compartment;
        } finally {
            lock.unlock();
        }
    }

    void refresh() {
        lock.lock();
        try {
            rules = resolve(rules);
        } finally {
            lock.unlock();
        }
        observer.changed(this);
        EffectivePolicy policy = rules.policy;
        if (!logged.getAndSet(policy).equals(policy)) {
            LOG.log(Level.INFO, () -> name + " now runs with " + policy);
        }
    }

    void reset() {
        Breaker breaker = rules.breaker;
        if (breaker != null) {
            breaker.close(Cause.RESET, environment.nanos());
        }
    }

    void rest() {
        Breaker breaker = rules.breaker;
        if (breaker != null) {
            breaker.rest();
        }
        attempts.keptSlots().forEach(slot -> ((Attempt) slot).rest());
    }

    private Rules resolve(@Nullable Rules old) {
        long now = environment.nanos();
        Directives current = directives.get();
        EffectivePolicy policy = current.policies().resolve(name);
        Overrides overrides = Overrides.resolve(current.overrides(), name, now);
        Breaker breaker = carryOver(old == null ? null : old.breaker, policy, now);
        if (breaker != null && old != null && old.overrides.forcedOpen() && !overrides.forcedOpen()) {
            breaker.resumeAfterForceOpen(now);
        }
        return new Rules(name, policy, overrides, breaker, gate(policy.bulkhead(), current));
    }

    private @Nullable Breaker carryOver(@Nullable Breaker breaker, EffectivePolicy policy, long now) {
        Sourced<BreakerPolicy> section = policy.breaker();
        if (section == null) {
            if (breaker != null) {
                breaker.close(Cause.BREAKER_REMOVED, now);
            }
            return null;
        }
        BreakerRules breakerRules = new BreakerRules(section.section(), section.source(), Rules.longestTimeout(policy));
        if (breaker == null) {
            return new Breaker(breakerRules, environment, transition -> observer.transitioned(this, transition), now);
        }
        breaker.update(breakerRules, now);
        return breaker;
    }

    private @Nullable Compartment gate(@Nullable Sourced<BulkheadPolicy> bulkhead, Directives current) {
        if (bulkhead == null) {
            attempts.resize(Compartment.UNLIMITED, 0);
            return null;
        }
        // Also under a shared bulkhead, for those who queued here before it was shared.
        attempts.resize(bulkhead.section().maxConcurrent(), bulkhead.section().maxQueue());
        return bulkhead.section().shared() ? current.sharedCompartment(bulkhead.source()) : attempts;
    }
}
