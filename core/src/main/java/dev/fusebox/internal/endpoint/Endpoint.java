package dev.fusebox.internal.endpoint;

import dev.fusebox.CircuitState;
import dev.fusebox.Guard;
import dev.fusebox.Policy;
import dev.fusebox.Statistics;
import dev.fusebox.internal.adaptive.AdaptiveLimit;
import dev.fusebox.internal.adaptive.LimitState;
import dev.fusebox.internal.breaker.Period;
import dev.fusebox.internal.breaker.Transition;
import dev.fusebox.internal.bulkhead.Bulkhead;
import dev.fusebox.internal.bulkhead.BulkheadStage;
import dev.fusebox.internal.context.Propagators;
import dev.fusebox.internal.events.VisibleState;
import dev.fusebox.internal.policy.ResolvedPolicy;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.internal.shadow.ShadowStage;
import dev.fusebox.internal.time.Environment;
import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.internal.traffic.DrillCounts;
import dev.fusebox.internal.traffic.DrillMeter;
import dev.fusebox.internal.traffic.EndpointStatistics;
import dev.fusebox.internal.traffic.Meter;
import dev.fusebox.internal.traffic.Traffic;
import dev.fusebox.spi.CallObserver;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The lasting state of one endpoint in one instance. Its pipeline is replaced on each change; the state carries over. */
public final class Endpoint {

    public final Environment environment;

    private final String name;
    private final Endpoints owner;
    private final EngineContext context;
    private final VisibleState visible;
    private final Guard guard;
    private final ReentrantLock lock = new ReentrantLock();
    private final AtomicReference<ResolvedPolicy> logged = new AtomicReference<>(ResolvedPolicy.NONE);
    private volatile Pipeline pipeline;
    private volatile @Nullable VersionedPolicy declared;
    private volatile @Nullable Runnable onChange;

    /** The meter from before it became overflow, until that is drained for the last time. */
    private volatile @Nullable Meter retired;

    /** The latest transition while it was overflow, to be reported once it has a place. */
    private volatile @Nullable Transition unreported;

    /** Whether a drill caused the breaker's latest opening. It is cleared once the closing has been told. */
    private volatile boolean trippedByDrill;

    /** A race loses a count, and only delays its promotion by a call. */
    private int callsAsOverflow;

    Endpoint(String name, Endpoints owner, EngineContext context, CallCounters counters) {
        this.name = name;
        this.owner = owner;
        this.environment = context.environment();
        this.context = context;
        this.visible = new VisibleState(name, context.listeners());
        this.guard = context.guards().apply(this);
        this.pipeline = new Pipeline(null, this, context.config().get(), counters);
        pipeline.joinFleet(name, context.fleet());
    }

    public String name() {
        return name;
    }

    public EndpointStatus status() {
        long now = environment.nanos();
        Pipeline current = pipeline(now);
        return new EndpointStatus(
                current.breaker.period(now),
                current.overrides.forcedState(),
                current.overrides.force(),
                current.policy,
                current.declared,
                trippedByDrill);
    }

    /** The policy that its traffic goes by: one that has a candidate, so that the versions can be compared, or else the most specific. */
    public @Nullable VersionedPolicy reportedUnder() {
        InstanceConfig current = pipeline(environment.nanos()).config;
        return current.candidates().policies().isEmpty()
                ? pipeline.policy.mostSpecific()
                : current.policies().matching(name).stream()
                        .filter(current.candidates()::concern)
                        .findFirst()
                        .orElse(pipeline.policy.mostSpecific());
    }

    /** The traffic since the last drain. Only one thread at a time may call it. */
    public Traffic drainTraffic() {
        Pipeline current = pipeline;
        Meter own = current.overflow ? Objects.requireNonNullElseGet(retired, Meter::new) : current.meter;
        if (current.overflow) {
            retired = null;
        }
        return own.drain(current.bulkhead.own.drainPeak());
    }

    /** Null unless its bulkhead is adaptive. */
    public @Nullable LimitState adaptiveLimit() {
        AdaptiveLimit adaptive = pipeline.bulkhead.adaptive;
        return adaptive == null ? null : adaptive.state();
    }

    /** What each drill has done since this was last asked, by its id. */
    public Map<String, DrillCounts> drainDrills() {
        DrillMeter drills = meter().drillsIfAny();
        return drills == null ? Map.of() : drills.drain();
    }

    /** The kinds of failure behind a transition. It must be asked at each one, so that none is blamed for the next. */
    public Map<String, Long> takeFailuresBehind(Transition transition) {
        return meter().takeLatestFailures(
                        transition.evidence() == null
                                ? 0
                                : transition.evidence().failures());
    }

    public Statistics statistics() {
        CircuitState state = status().state();
        BulkheadStage bulkhead = pipeline.bulkhead;
        return new EndpointStatistics(
                name,
                state,
                meter().totals(),
                bulkhead.own.load().running(),
                bulkhead.admitting(false).load().queued(),
                pipeline.limit());
    }

    /** The breaker's state, whatever an override says. */
    CircuitState ownState() {
        Period period = pipeline.breaker.period(environment.nanos());
        return period == null ? CircuitState.CLOSED : period.state();
    }

    Bulkhead.Load load() {
        return pipeline.bulkhead.own.load();
    }

    public Meter meter() {
        return pipeline.meter;
    }

    CallCounters counters() {
        return pipeline.counters;
    }

    public Propagators propagators() {
        return context.propagators();
    }

    /** Whether the current thread holds something, such as a transaction, that a call on another would leave. */
    public boolean callerIsPinned() {
        return context.propagators().pinToThread();
    }

    public List<CallObserver> callObservers() {
        return context.callObservers();
    }

    public Guard guard() {
        return guard;
    }

    public Pipeline currentPipeline() {
        return pipeline;
    }

    /** The pipeline, with any override that has run out taken away. Overflow is not told of a new configuration, and looks. */
    @SuppressWarnings("ReferenceEquality") // Every change makes a new one.
    public Pipeline pipeline(long now) {
        Pipeline current = pipeline;
        if (current.unusual
                && (current.overrides.outdated(now)
                        || (current.overflow
                                && current.config != context.config().get()))) {
            refresh();
            return pipeline;
        }
        return current;
    }

    public void count(Counter ending) {
        ShadowStage shadow = pipeline.shadow;
        if (shadow != null && ending == Counter.REJECTED_OPEN) {
            shadow.liveBreakerRejected(environment.nanos());
        }
        if (ending == Counter.REJECTED_OPEN && trippedByDrill) {
            meter().count(Counter.DRILL_REJECTIONS);
        }
        meter().count(ending);
    }

    /** Takes the numbers of another library's decorators as a default from code. */
    public void declare(Policy own) {
        declared = new VersionedPolicy(own, VersionedPolicy.FROM_CODE);
        renew(UnaryOperator.identity());
    }

    /** For the adapter of those decorators. */
    public void onChange(Runnable action) {
        onChange = action;
    }

    @Nullable
    VersionedPolicy declared() {
        return declared;
    }

    void refresh() {
        renew(UnaryOperator.identity());
        logPolicy();
    }

    /** Notes a call that found it to be overflow, and returns the pipeline to make it under. */
    public Pipeline calledAsOverflow(long now) {
        callsAsOverflow = Math.min(callsAsOverflow + 1, EndpointEviction.LASTING_CALLS);
        if (callsAsOverflow == EndpointEviction.LASTING_CALLS) {
            owner.askForPlace(this, now);
        }
        return pipeline;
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
            if (!pipeline.overflow) {
                visible.forcedTo(pipeline.overrides.forcedState());
                context.observer().changed(this);
            }
        } finally {
            lock.unlock();
        }
    }

    void logPolicy() {
        Pipeline current = pipeline;
        if (!current.overflow && !logged.getAndSet(current.policy).equals(current.policy)) {
            context.log().log(Level.INFO, () -> name + " now runs with " + current.policy);
        }
    }

    public void reset() {
        pipeline.reset(environment.nanos());
        tellAdapter();
    }

    public void rest() {
        pipeline.rest();
    }

    private void renew(UnaryOperator<CallCounters> counters) {
        lock.lock();
        try {
            Pipeline old = pipeline;
            pipeline = new Pipeline(old, this, context.config().get(), counters.apply(old.counters));
            pipeline.joinFleet(name, context.fleet());
            if (!pipeline.reportsAs(old)) {
                announce();
                tellAdapter();
            }
        } finally {
            lock.unlock();
        }
    }

    public boolean isTrippedByDrill() {
        return trippedByDrill;
    }

    void transitioned(Transition transition) {
        CircuitState state = transition.period().state();
        if (state == CircuitState.OPEN) {
            // A drill that fails the trials of a real outage must not end that outage's alarm.
            boolean mayBeDrill = trippedByDrill || transition.from() == CircuitState.CLOSED;
            trippedByDrill = mayBeDrill && pipeline.isCausedByDrill(transition);
        }
        switch (transition.cause()) {
            case FAILURE_RATE, SLOW_RATE -> meter().count(Counter.TRIPS);
            case TRIALS_FAILED -> meter().count(Counter.REOPENINGS);
            case TRIALS_PASSED -> meter().count(Counter.RECOVERIES);
            case FLEET, BY_SERVICE -> countByStates(transition);
            default -> {}
        }
        if (!pipeline.overflow) {
            context.observer().transitioned(this, transition);
        } else {
            unreported = transition;
            if (state == CircuitState.OPEN) {
                owner.demandPlace(this);
            }
        }
        visible.transitioned(transition, trippedByDrill);
        if (state == CircuitState.CLOSED) {
            trippedByDrill = false;
        }
        tellAdapter();
    }

    private void tellAdapter() {
        Runnable action = onChange;
        if (action != null) {
            environment.resume(action);
        }
    }

    private void countByStates(Transition transition) {
        if (transition.from() == CircuitState.CLOSED) {
            meter().count(Counter.TRIPS);
        } else if (transition.period().state() == CircuitState.CLOSED) {
            meter().count(Counter.RECOVERIES);
        }
    }
}
