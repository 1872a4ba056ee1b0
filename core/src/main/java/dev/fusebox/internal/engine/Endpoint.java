package dev.fusebox.internal.engine;

import dev.fusebox.CircuitState;
import dev.fusebox.Guard;
import dev.fusebox.Statistics;
import dev.fusebox.internal.breaker.Breaker;
import dev.fusebox.internal.breaker.Transition;
import dev.fusebox.internal.breaker.Transition.Cause;
import dev.fusebox.internal.bulkhead.Bulkhead;
import dev.fusebox.internal.context.CapturedContext;
import dev.fusebox.internal.events.VisibleState;
import dev.fusebox.internal.policy.ResolvedPolicy;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.internal.time.Environment;
import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.internal.traffic.EndpointStatistics;
import dev.fusebox.internal.traffic.Meter;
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
    final Bulkhead attempts = new Bulkhead(Bulkhead.UNLIMITED, (home, kept) -> new Attempt(this, home, kept));

    private final String name;
    private final Endpoints owner;
    private final EngineContext context;
    private final VisibleState visible;
    private final Guard guard = new GuardView(this, CallOptions.PLAIN);
    private final ReentrantLock lock = new ReentrantLock();
    private final AtomicReference<ResolvedPolicy> logged = new AtomicReference<>(ResolvedPolicy.NONE);
    private volatile Pipeline rules;
    private volatile @Nullable Bulkhead isolation;

    /** The meter from before it became overflow, until that is drained for the last time. */
    private volatile @Nullable Meter retired;

    /** The latest transition while it was overflow, to be reported once it has a place. */
    private volatile @Nullable Transition unreported;

    /** A race loses a count, and only delays its promotion by a call. */
    private int callsAsOverflow;

    Endpoint(String name, Endpoints owner, EngineContext context, CallCounters counters) {
        this.name = name;
        this.owner = owner;
        this.environment = context.environment();
        this.context = context;
        this.visible = new VisibleState(name, context.listeners());
        this.rules = RulesResolver.resolve(this, context.config().get(), null, counters);
    }

    public String name() {
        return name;
    }

    public EndpointStatus status() {
        long now = environment.nanos();
        Pipeline current = rules(now);
        return new EndpointStatus(
                current.breaker == null ? null : current.breaker.period(now),
                current.overrides.forcedState(),
                current.overrides.force(),
                current.policy);
    }

    /** The policy that its traffic goes by: one that has a candidate, so that the versions can be compared, or else the most specific. */
    public @Nullable VersionedPolicy reportedUnder() {
        InstanceConfig current = rules(environment.nanos()).config;
        return current.candidates().policies().isEmpty()
                ? rules.policy.mostSpecific()
                : current.policies().matching(name).stream()
                        .filter(current.candidates()::concern)
                        .findFirst()
                        .orElse(rules.policy.mostSpecific());
    }

    /** The traffic since the last drain. Only one thread at a time may call it. */
    public Traffic drainTraffic() {
        Pipeline current = rules;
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
        Pipeline current = rules;
        Bulkhead.Load own = attempts.load();
        int queued = current.gate == null ? own.queued() : current.gate.load().queued();
        return new EndpointStatistics(name, state, current.meter.totals(), own.running(), queued);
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

    CallCounters counters() {
        return rules.counters;
    }

    CapturedContext captureContext() {
        return CapturedContext.capture(context.propagators());
    }

    /** Whether the current thread holds something, such as a transaction, that a call on another would leave. */
    boolean callerIsPinned() {
        return CapturedContext.pinsToThread(context.propagators());
    }

    Guard guard() {
        return guard;
    }

    Pipeline currentRules() {
        return rules;
    }

    /** The rules, with any override that has run out taken away. Overflow is not told of new config, and looks. */
    @SuppressWarnings("ReferenceEquality") // Every change makes new config.
    Pipeline rules(long now) {
        Pipeline current = rules;
        if (current.unusual
                && (current.outdated(now)
                        || (current.overflow
                                && current.config != context.config().get()))) {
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
    Bulkhead isolation() {
        Bulkhead bulkhead = isolation;
        if (bulkhead != null) {
            return bulkhead;
        }
        lock.lock();
        try {
            bulkhead = isolation;
            if (bulkhead == null) {
                bulkhead = new Bulkhead(ISOLATED_WITHOUT_BULKHEAD);
                isolation = bulkhead;
            }
            return bulkhead;
        } finally {
            lock.unlock();
        }
    }

    void refresh() {
        renew(UnaryOperator.identity());
        logPolicy();
    }

    /** Notes a call that found it to be overflow, and returns the rules to make it under. */
    Pipeline calledAsOverflow(long now) {
        callsAsOverflow = Math.min(callsAsOverflow + 1, EndpointEviction.LASTING_CALLS);
        if (callsAsOverflow == EndpointEviction.LASTING_CALLS) {
            owner.askForPlace(this, now);
        }
        return rules;
    }

    void enterOverflow(CallCounters shared) {
        callsAsOverflow = 0;
        retired = meter();
        renew(own -> shared);
        context.observer().removed(this);
    }

    void leaveOverflow() {
        Transition missed = unreported;
        unreported = null;
        renew(shared -> CallCounters.open());
        if (missed != null && missed.period().state() != CircuitState.CLOSED) {
            context.observer().transitioned(this, missed);
        }
    }

    /** Tells the control plane and the listeners how it stands. */
    void announce() {
        lock.lock();
        try {
            if (!rules.overflow) {
                visible.forcedTo(rules.overrides.forcedState());
                context.observer().changed(this);
            }
        } finally {
            lock.unlock();
        }
    }

    void logPolicy() {
        Pipeline current = rules;
        if (!current.overflow && !logged.getAndSet(current.policy).equals(current.policy)) {
            context.log().log(Level.INFO, () -> name + " now runs with " + current.policy);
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

    private void renew(UnaryOperator<CallCounters> counters) {
        lock.lock();
        try {
            Pipeline old = rules;
            rules = RulesResolver.resolve(this, context.config().get(), old, counters.apply(old.counters));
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
            context.observer().transitioned(this, transition);
        } else {
            unreported = transition;
            if (transition.period().state() == CircuitState.OPEN) {
                owner.demandPlace(this);
            }
        }
        visible.transitioned(transition);
    }
}
