package dev.fusebox.internal.engine;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.CircuitState;
import dev.fusebox.internal.breaker.Breaker;
import dev.fusebox.internal.breaker.BreakerRules;
import dev.fusebox.internal.breaker.Ticket;
import dev.fusebox.internal.breaker.Transition;
import dev.fusebox.internal.breaker.Transition.Cause;
import dev.fusebox.internal.policy.PolicySet;
import dev.fusebox.internal.policy.ResolvedPolicy;
import dev.fusebox.internal.policy.ResolvedPolicy.Sourced;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.internal.time.Environment;
import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.internal.traffic.Meter;
import org.jspecify.annotations.Nullable;

/**
 * A draft's breaker, beside the live one. It is asked about every call and told the outcomes of those that it would have let
 * through, and what it answers is only counted.
 */
final class Shadow {
    private final VersionedPolicy source;
    private final Breaker breaker;
    private final OutcomeRules counting;
    private final Meter meter;

    /** One attempt, as the shadow sees it. */
    final class ShadowAttempt {
        /** Null if the shadow would have rejected it. */
        private final @Nullable Ticket ticket;

        private final boolean first;

        private ShadowAttempt(@Nullable Ticket ticket, boolean first) {
            this.ticket = ticket;
            this.first = first;
        }

        void succeeded(long took, long now) {
            if (ticket != null) {
                ticket.record(false, took > counting.slowAfter(), now);
            } else if (first) {
                meter.count(Counter.SHADOW_REJECTED_SUCCESSES);
            }
        }

        /**
         * Gives the retry, with what the shadow is to hear if it does not happen.
         *
         * @param thrown null for a bad result or a timeout, which always count
         */
        Outcome.@Nullable Retry failed(
                @Nullable Throwable thrown, long took, Outcome.@Nullable Retry retry, Environment environment) {
            Ticket held = ticket;
            if (held == null || (thrown != null && counting.ignored().includes(thrown))) {
                return retry;
            }
            Runnable record = () -> held.record(
                    thrown == null || counting.recorded().allows(thrown),
                    took > counting.slowAfter(),
                    environment.nanos());
            if (retry == null || !counting.perCall() || held.isTrial()) {
                record.run();
                return retry;
            }
            return new Outcome.Retry(retry.delay(), () -> {
                retry.ifLast().run();
                record.run();
            });
        }

        void abandoned(long took, long now) {
            if (ticket != null && took > counting.slowAfter()) {
                ticket.record(false, true, now);
            }
        }

        boolean isTrial() {
            return ticket != null && ticket.isTrial();
        }

        /** Harmless after an outcome. */
        void end() {
            if (ticket != null) {
                ticket.release();
            }
        }
    }

    private Shadow(ResolvedPolicy draft, Sourced<BreakerPolicy> section, Meter meter, Environment environment) {
        this.source = section.source();
        this.counting = new OutcomeRules(section.section());
        this.meter = meter;
        BreakerRules rules = new BreakerRules(section.section(), source, Pipeline.longestTimeout(draft));
        this.breaker = new Breaker(rules, environment, this::transitioned, environment.nanos());
    }

    /** The endpoint's shadow under these config, if it has one: the old one, unless the draft is another. */
    static @Nullable Shadow carryOver(
            @Nullable Shadow old,
            String endpoint,
            InstanceConfig config,
            CallCounters counters,
            Environment environment) {
        PolicySet promoted = counters.overflow() ? null : config.promoted();
        ResolvedPolicy draft = promoted == null ? ResolvedPolicy.NONE : promoted.resolve(endpoint);
        Sourced<BreakerPolicy> section = draft.breaker();
        if (old != null
                && section != null
                && old.source.equals(section.source())
                && config.candidates().shadows().contains(old.source)) {
            return old;
        }
        if (old != null) {
            old.breaker.close(Cause.BREAKER_REMOVED, environment.nanos());
        }
        return section != null && config.candidates().shadows().contains(section.source())
                ? new Shadow(draft, section, counters.meter(), environment)
                : null;
    }

    ShadowAttempt see(int attempt, boolean forcedClosed, long now) {
        Ticket ticket = breaker.admit(now, forcedClosed);
        if (ticket != null) {
            ticket.start();
        } else if (attempt == 1) {
            meter.count(Counter.SHADOW_REJECTED);
        }
        return new ShadowAttempt(ticket, attempt == 1);
    }

    void liveBreakerRejected(long now) {
        meter.count(breaker.rejectsAll(now) ? Counter.SHADOW_REJECTED : Counter.SHADOW_UNSEEN);
    }

    void bulkheadRejected(int attempt, boolean forcedClosed, long now) {
        ShadowAttempt shadowed = see(attempt, forcedClosed, now);
        if (shadowed.ticket != null && counting.bulkheadRejections()) {
            shadowed.ticket.record(true, false, now);
        }
        shadowed.end();
    }

    void reset(long now) {
        breaker.close(Cause.RESET, now);
    }

    void rest() {
        breaker.rest();
    }

    private void transitioned(Transition transition) {
        if (transition.from() == CircuitState.CLOSED && transition.period().state() == CircuitState.OPEN) {
            meter.count(Counter.SHADOW_TRIPS);
        }
    }
}
