package dev.fusebox.internal.endpoint;

import dev.fusebox.internal.breaker.BreakerStage;
import dev.fusebox.internal.breaker.Evidence;
import dev.fusebox.internal.breaker.Transition;
import dev.fusebox.internal.bulkhead.BulkheadStage;
import dev.fusebox.internal.bulkhead.Slot;
import dev.fusebox.internal.drill.DrillStage;
import dev.fusebox.internal.fleet.FleetClient;
import dev.fusebox.internal.hedge.HedgeStage;
import dev.fusebox.internal.override.OverrideStage;
import dev.fusebox.internal.policy.PolicySet;
import dev.fusebox.internal.policy.ResolvedPolicy;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.internal.ratelimit.RateLimitStage;
import dev.fusebox.internal.retry.RetryStage;
import dev.fusebox.internal.shadow.ShadowStage;
import dev.fusebox.internal.time.Environment;
import dev.fusebox.internal.timeout.TimeoutStage;
import dev.fusebox.internal.traffic.DrillMeter;
import dev.fusebox.internal.traffic.Meter;
import java.util.Objects;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * The stages of one endpoint, outermost first. It is made anew when anything changes, and each stage takes over the state of
 * the one before it. A call reads it with a single volatile load. Immutable.
 */
public final class Pipeline {
    public final OverrideStage overrides;
    public final TimeoutStage timeouts;

    /** Null also under a no-retries override. */
    public final @Nullable RetryStage retry;

    public final @Nullable HedgeStage hedge;
    public final BreakerStage breaker;
    public final @Nullable ShadowStage shadow;
    public final @Nullable RateLimitStage rateLimit;
    public final BulkheadStage bulkhead;

    public final @Nullable DrillStage drill;
    public final Meter meter;
    public final boolean overflow;

    /** Whether time alone can change it, or a call be rejected before the breaker sees it. Seldom so. */
    public final boolean unusual;

    public final ResolvedPolicy policy;

    /** The numbers of another library's decorators, if its calls run through those. */
    public final @Nullable VersionedPolicy declared;

    final InstanceConfig config;
    final CallCounters counters;

    Pipeline(@Nullable Pipeline old, Endpoint endpoint, InstanceConfig config, CallCounters counters) {
        Environment environment = endpoint.environment;
        String name = endpoint.name();
        this.config = config;
        this.counters = counters;
        declared = endpoint.declared();
        PolicySet promoted = config.promoted();
        policy = config.policies().resolve(name, declared);
        meter = counters.meter();
        overflow = counters.overflow();

        overrides =
                OverrideStage.of(config.overrides(), name, overflow ? Endpoints.OVERFLOW : name, environment.nanos());
        timeouts = new TimeoutStage(name, policy.timeout());
        retry = policy.retry() == null || overrides.noRetries()
                ? null
                : new RetryStage(policy.retry().section(), counters.budget());
        hedge = policy.hedge() == null
                ? null
                : new HedgeStage(old == null ? null : old.hedge, policy.hedge().section());
        breaker = new BreakerStage(
                old == null ? null : old.breaker,
                name,
                policy.breaker(),
                timeouts.longest(),
                environment,
                endpoint::transitioned);
        shadow = ShadowStage.after(
                old == null ? null : old.shadow,
                name,
                overflow || promoted == null ? ResolvedPolicy.NONE : promoted.resolve(name, declared),
                config.candidates().shadows(),
                meter,
                environment);
        rateLimit = RateLimitStage.after(
                old == null ? null : old.rateLimit, name, policy.rateLimit(), config.sharedRateLimiters(), environment);
        bulkhead = new BulkheadStage(
                old == null ? null : old.bulkhead, name, policy.bulkhead(), config.sharedBulkheads(), environment);
        drill = DrillStage.of(name, overrides.drills());
        if (drill != null && (old == null || old.drill == null)) {
            meter.drills().blameAll();
        }

        unusual = overflow || overrides.isActive();
        if (old != null && old.overrides.forcedOpen() && !overrides.forcedOpen()) {
            breaker.resumeAfterForceOpen(environment.nanos());
        }
    }

    public boolean rejectsAll(long now) {
        return overrides.forcedOpen() || (!overrides.forcedClosed() && breaker.rejectsAll(now));
    }

    /** Whether an attempt that code allows to be hedged may get one. */
    public boolean hedges() {
        return hedge != null && !overrides.noRetries();
    }

    /** What its bulkhead admits now, if it has one. */
    OptionalInt limit() {
        if (bulkhead.adaptive != null) {
            return OptionalInt.of(bulkhead.adaptive.state().limit());
        }
        return policy.bulkhead() == null
                ? OptionalInt.empty()
                : OptionalInt.of(policy.bulkhead().section().maxConcurrent());
    }

    /** Whether a drill has caused this opening. The fleet's comes with no calls of this instance's, so it needs a drill that is on. */
    boolean isCausedByDrill(Transition opening) {
        DrillMeter drills = meter.drillsIfAny();
        Evidence evidence = opening.evidence();
        if (drills == null || evidence == null || opening.cause() == Transition.Cause.FLEET) {
            return drills != null && drill != null && drills.causedMostOf(3);
        }
        return drills.causedMostOf(Math.max(evidence.failures(), evidence.slowCalls()));
    }

    /** Whether an endpoint's state reads the same under both, so that a change elsewhere costs it no message. */
    boolean reportsAs(Pipeline other) {
        return overflow == other.overflow
                && overrides.forcedState() == other.overrides.forcedState()
                && overrides.forceId().equals(other.overrides.forceId())
                && Objects.equals(declared, other.declared)
                && Objects.equals(policy.breaker(), other.policy.breaker());
    }

    /** An endpoint that is not reported by name takes part only through a limit that it shares. */
    void joinFleet(String endpoint, FleetClient fleet) {
        fleet.join(endpoint, overflow ? null : breaker.breaker(), policy.breaker());
        if (rateLimit != null) {
            fleet.join(
                    rateLimit.limiter, !overflow || rateLimit.limiter.section().shared());
        }
    }

    void reset(long now) {
        breaker.reset(now);
        if (shadow != null) {
            shadow.reset(now);
        }
    }

    /** Drops every timer that no running call needs. */
    void rest() {
        breaker.rest();
        if (shadow != null) {
            shadow.rest();
        }
        bulkhead.own.keptSlots().stream()
                .map(Slot::attachment)
                .filter(Objects::nonNull)
                .forEach(Slot.Attachment::rest);
    }
}
