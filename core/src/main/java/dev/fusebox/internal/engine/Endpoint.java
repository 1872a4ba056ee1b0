package dev.fusebox.internal.engine;

import dev.fusebox.CircuitState;
import dev.fusebox.Guard;
import dev.fusebox.Statistics;
import dev.fusebox.internal.breaker.Breaker;
import dev.fusebox.internal.breaker.Transition;
import dev.fusebox.internal.breaker.Transition.Cause;
import dev.fusebox.internal.bulkhead.Compartment;
import dev.fusebox.internal.context.Context;
import dev.fusebox.internal.events.VisibleState;
import dev.fusebox.internal.policy.ResolvedPolicy;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.internal.time.Environment;
import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.internal.traffic.Meter;
import dev.fusebox.internal.traffic.Reading;
import dev.fusebox.internal.traffic.Traffic;
import java.lang.System.Logger.Level;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The lasting state of one endpoint in one instance. Its rules are replaced on each change; the state carries over. */
public final class Endpoint {
    private static final int ISOLATED_WITHOUT_BULKHEAD = 64;

    final Environment environment;
    /** Every attempt holds one of these slots. It is also the bulkhead, unless that is shared or absent. */
    final Compartment attempts = new Compartment(Compartment.UNLIMITED, (home, kept) -> new Attempt(this, home, kept));

    private final String name;
    private final Endpoints owner;
    private final Surroundings surroundings;
    private final VisibleState visible;
    private final Guard guard = new GuardView(this, CallOptions.PLAIN);
    private final ReentrantLock lock = new ReentrantLock();
    private final AtomicReference<ResolvedPolicy> logged = new AtomicReference<>(ResolvedPolicy.NONE);
    private volatile Rules rules;
    private volatile @Nullable Compartment isolation;

    /** The meter from before it became overflow, until that is drained for the last time. */
    private volatile @Nullable Meter retired;

    /** The latest transition while it was overflow, to be reported once it has a place. */
    private volatile @Nullable Transition unreported;

    /** A race loses a count, and only delays its promotion by a call. */
    private int callsAsOverflow;

    Endpoint(String name, Endpoints owner, Surroundings surroundings, Accounts accounts) {
        this.name = name;
        this.owner = owner;
        this.environment = surroundings.environment();
        this.surroundings = surroundings;
        this.visible = new VisibleState(name, surroundings.listeners());
        this.rules = RulesResolver.resolve(this, surroundings.directives().get(), null, accounts);
    }

    public String name() {
        return name;
    }

    public EndpointStatus status() {
        long now = environment.nanos();
        Rules current = rules(now);
        return new EndpointStatus(
                current.breaker == null ? null : current.breaker.period(now),
                current.overrides.forcedState(),
                current.overrides.force(),
                current.policy);
    }

    /** The policy that its traffic goes by: one that has a candidate, so that the versions can be compared, or else the most specific. */
    public @Nullable VersionedPolicy reportedUnder() {
        Directives current = rules(environment.nanos()).directives;
        return current.candidates().policies().isEmpty()
                ? rules.policy.mostSpecific()
                : current.policies().matching(name).stream()
                        .filter(current.candidates()::concern)
                        .findFirst()
                        .orElse(rules.policy.mostSpecific());
    }

    /** The traffic since the last drain. Only one thread at a time may call it. */
    public Traffic drainTraffic() {
        Rules current = rules;
        Meter own = current.overflow ? Objects.requireNonNullElseGet(retired, Meter::new) : current.meter;
        if (current.overflow) {
            retired = null;
        }
        return own.drain(attempts.drainPeak());
    }

    /** The kinds of failure behind a transition. It must be asked at each one, so that none is blamed for the next. */
    public Map<String, Long> takeFailuresBehind(Transition transition) {
        return meter().takeLatestFailures(
                        transition.evidence() == null
                                ? 0
                                : transition.evidence().failures());
    }

    Statistics statistics() {
        CircuitState state = status().state();
        Rules current = rules;
        Compartment.Load own = attempts.load();
        int queued = current.gate == null ? own.queued() : current.gate.load().queued();
        return new Reading(name, state, current.meter.totals(), own.running(), queued);
    }

    /** The breaker's state, whatever an override says. */
    CircuitState ownState() {
        Breaker breaker = rules.breaker;
        return breaker == null
                ? CircuitState.CLOSED
                : breaker.period(environment.nanos()).state();
    }

    boolean hasWaiters() {
        return attempts.load().queued() > 0;
    }

    Meter meter() {
        return rules.meter;
    }

    Accounts accounts() {
        return rules.accounts;
    }

    Context captureContext() {
        return Context.capture(surroundings.propagators());
    }

    /** Whether the current thread holds something, such as a transaction, that a call on another would leave. */
    boolean callerIsPinned() {
        return Context.pinsToThread(surroundings.propagators());
    }

    Guard guard() {
        return guard;
    }

    Rules currentRules() {
        return rules;
    }

    /** The rules, with any override that has run out taken away. Overflow is not told of new directives, and looks. */
    @SuppressWarnings("ReferenceEquality") // Every change makes new directives.
    Rules rules(long now) {
        Rules current = rules;
        if (current.unusual
                && (current.outdated(now)
                        || (current.overflow
                                && current.directives
                                        != surroundings.directives().get()))) {
            refresh();
            return rules;
        }
        return current;
    }

    void count(Counter ending) {
        Shadow shadow = rules.shadow;
        if (shadow != null && ending == Counter.REJECTED_OPEN) {
            shadow.liveBreakerRejected(environment.nanos());
        }
        meter().count(ending);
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
        renew(UnaryOperator.identity());
        logPolicy();
    }

    /** Notes a call that found it to be overflow, and returns the rules to make it under. */
    Rules calledAsOverflow(long now) {
        callsAsOverflow = Math.min(callsAsOverflow + 1, Eviction.LASTING_CALLS);
        if (callsAsOverflow == Eviction.LASTING_CALLS) {
            owner.askForPlace(this, now);
        }
        return rules;
    }

    void enterOverflow(Accounts shared) {
        callsAsOverflow = 0;
        retired = meter();
        renew(own -> shared);
        surroundings.observer().removed(this);
    }

    void leaveOverflow() {
        Transition missed = unreported;
        unreported = null;
        renew(shared -> Accounts.open());
        if (missed != null && missed.period().state() != CircuitState.CLOSED) {
            surroundings.observer().transitioned(this, missed);
        }
    }

    /** Tells the control plane and the listeners how it stands. */
    void announce() {
        lock.lock();
        try {
            if (!rules.overflow) {
                visible.forcedTo(rules.overrides.forcedState());
                surroundings.observer().changed(this);
            }
        } finally {
            lock.unlock();
        }
    }

    void logPolicy() {
        Rules current = rules;
        if (!current.overflow && !logged.getAndSet(current.policy).equals(current.policy)) {
            surroundings.log().log(Level.INFO, () -> name + " now runs with " + current.policy);
        }
    }

    void reset() {
        Breaker breaker = rules.breaker;
        if (breaker != null) {
            breaker.close(Cause.RESET, environment.nanos());
        }
        Optional.ofNullable(rules.shadow).ifPresent(shadow -> shadow.reset(environment.nanos()));
    }

    void rest() {
        Breaker breaker = rules.breaker;
        if (breaker != null) {
            breaker.rest();
        }
        Optional.ofNullable(rules.shadow).ifPresent(Shadow::rest);
        attempts.keptSlots().forEach(slot -> ((Attempt) slot).rest());
    }

    private void renew(UnaryOperator<Accounts> accounts) {
        lock.lock();
        try {
            Rules old = rules;
            rules = RulesResolver.resolve(this, surroundings.directives().get(), old, accounts.apply(old.accounts));
            if (!rules.reportsAs(old)) {
                announce();
            }
        } finally {
            lock.unlock();
        }
    }

    void transitioned(Transition transition) {
        switch (transition.cause()) {
            case FAILURE_RATE, SLOW_RATE -> meter().count(Counter.TRIPS);
            case TRIALS_FAILED -> meter().count(Counter.REOPENINGS);
            case TRIALS_PASSED -> meter().count(Counter.RECOVERIES);
            default -> {}
        }
        if (!rules.overflow) {
            surroundings.observer().transitioned(this, transition);
        } else {
            unreported = transition;
            if (transition.period().state() == CircuitState.OPEN) {
                owner.demandPlace(this);
            }
        }
        visible.transitioned(transition);
    }
}
