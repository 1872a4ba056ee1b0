package dev.fusebox.internal.shadow;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.CircuitState;
import dev.fusebox.internal.breaker.Breaker;
import dev.fusebox.internal.breaker.BreakerRules;
import dev.fusebox.internal.breaker.OutcomeRules;
import dev.fusebox.internal.breaker.Ticket;
import dev.fusebox.internal.breaker.Transition;
import dev.fusebox.internal.breaker.Transition.Cause;
import dev.fusebox.internal.policy.ResolvedPolicy;
import dev.fusebox.internal.policy.ResolvedPolicy.Sourced;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.internal.time.Environment;
import dev.fusebox.internal.timeout.TimeoutStage;
import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.internal.traffic.Meter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A draft's breaker, beside the live one. It is asked about every call and told the outcomes of those that it would have let
 * through, and what it answers is only counted.
 */
public final class ShadowStage {
    private final VersionedPolicy source;
    private final Breaker breaker;
    private final OutcomeRules counting;
    private final Meter meter;

    private ShadowStage(Sourced<BreakerPolicy> section, long longestTimeout, Meter meter, Environment environment) {
        this.source = section.source();
        this.counting = new OutcomeRules(section.section());
        this.meter = meter;
        BreakerRules rules = new BreakerRules(section.section(), source, longestTimeout);
        this.breaker = new Breaker(rules, environment, this::transitioned, environment.nanos());
    }

    /**
     * The endpoint's shadow, if it has one: the old one, unless the draft is another.
     *
     * @param draft what would apply with each of the drafts in place of its live version
     */
    public static @Nullable ShadowStage after(
            @Nullable ShadowStage old,
            String endpoint,
            ResolvedPolicy draft,
            List<VersionedPolicy> drafts,
            Meter meter,
            Environment environment) {

        Sourced<BreakerPolicy> section = draft.breaker();
        if (old != null && section != null && old.source.equals(section.source()) && drafts.contains(old.source)) {
            return old;
        }
        if (old != null) {
            old.breaker.close(Cause.BREAKER_REMOVED, environment.nanos());
        }
        return section != null && drafts.contains(section.source())
                ? new ShadowStage(section, new TimeoutStage(endpoint, draft.timeout()).longest(), meter, environment)
                : null;
    }

    public ShadowAttempt see(int attempt, boolean forcedClosed, long now) {
        Ticket ticket = breaker.admit(now, forcedClosed);
        if (ticket != null) {
            ticket.start();
        } else if (attempt == 1) {
            meter.count(Counter.SHADOW_REJECTED);
        }
        return new ShadowAttempt(ticket, attempt == 1, counting, meter);
    }

    public void liveBreakerRejected(long now) {
        meter.count(breaker.rejectsAll(now) ? Counter.SHADOW_REJECTED : Counter.SHADOW_UNSEEN);
    }

    public void bulkheadRejected(int attempt, boolean forcedClosed, long now) {
        see(attempt, forcedClosed, now).bulkheadRejected(now);
    }

    public void reset(long now) {
        breaker.close(Cause.RESET, now);
    }

    public void rest() {
        breaker.rest();
    }

    private void transitioned(Transition transition) {
        if (transition.from() == CircuitState.CLOSED && transition.period().state() == CircuitState.OPEN) {
            meter.count(Counter.SHADOW_TRIPS);
        }
    }
}
