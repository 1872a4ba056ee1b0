package dev.fusebox.internal.engine;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.BulkheadFullException;
import dev.fusebox.BulkheadPolicy;
import dev.fusebox.CircuitOpenException;
import dev.fusebox.RetryPolicy;
import dev.fusebox.TimeoutPolicy;
import dev.fusebox.internal.breaker.Breaker;
import dev.fusebox.internal.breaker.Ticket;
import dev.fusebox.internal.bulkhead.Bulkhead;
import dev.fusebox.internal.policy.ResolvedPolicy;
import dev.fusebox.internal.policy.ResolvedPolicy.Sourced;
import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.internal.traffic.Meter;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Everything that an attempt needs to know about its endpoint, worked out once when something changes and then read
 * with a single volatile load. Immutable. Times are in nanoseconds.
 */
final class Pipeline {
    static final long NO_LIMIT = Long.MAX_VALUE;

    final InstanceConfig config;
    final ResolvedPolicy policy;
    final OverrideStage overrides;
    final @Nullable Breaker breaker;
    final @Nullable Shadow shadow;
    final OutcomeRules counting;
    /** Null also under a no-retries override. */
    final @Nullable RetryStage retry;
    /** The bulkhead that limits calls, or null with no bulkhead. */
    final @Nullable Bulkhead gate;

    final CallCounters counters;
    final Meter meter;
    final boolean overflow;
    /** Whether time alone can change them, or a call be rejected before the breaker sees it. Seldom so. */
    final boolean unusual;

    final long maxWait;
    final long perAttempt;
    final long total;

    private final String endpoint;
    private final String openMessage;
    private final String forcedMessage;
    private final String fullMessage;

    Pipeline(
            String endpoint,
            InstanceConfig config,
            ResolvedPolicy policy,
            OverrideStage overrides,
            @Nullable Breaker breaker,
            @Nullable Shadow shadow,
            @Nullable Bulkhead gate,
            CallCounters counters) {
        this.endpoint = endpoint;
        this.policy = policy;
        this.overrides = overrides;
        this.breaker = breaker;
        this.shadow = shadow;
        this.gate = gate;
        this.config = config;
        this.counters = counters;
        meter = counters.meter();
        overflow = counters.overflow();
        unusual = overflow || overrides.force() != null || overrides.noRetries();
        Sourced<BreakerPolicy> breakerSection = policy.breaker();
        Sourced<RetryPolicy> retrySection = policy.retry();
        Sourced<BulkheadPolicy> bulkhead = policy.bulkhead();
        counting = breakerSection == null ? OutcomeRules.DEFAULT : new OutcomeRules(breakerSection.section());
        retry = retrySection == null || overrides.noRetries() ? null : new RetryStage(retrySection.section());
        maxWait = bulkhead == null ? 0 : bulkhead.section().maxWait().toNanos();
        perAttempt = timeout(policy, TimeoutPolicy::perAttempt).orElse(NO_LIMIT);
        total = timeout(policy, TimeoutPolicy::total).orElse(NO_LIMIT);
        openMessage = "The circuit of " + endpoint + " is open" + under(breakerSection);
        forcedMessage = "An operator has forced the circuit of " + endpoint + " open";
        fullMessage = "The bulkhead of " + endpoint + " is full" + under(bulkhead);
    }

    static long longestTimeout(ResolvedPolicy policy) {
        return Math.max(
                timeout(policy, TimeoutPolicy::perAttempt).orElse(0L),
                timeout(policy, TimeoutPolicy::total).orElse(0L));
    }

    /** Whether an endpoint's state reads the same under both, so that a change elsewhere costs it no message. */
    boolean reportsAs(Pipeline other) {
        return overflow == other.overflow
                && overrides.forcedState() == other.overrides.forcedState()
                && overrides.forceId().equals(other.overrides.forceId())
                && Objects.equals(policy.breaker(), other.policy.breaker());
    }

    boolean outdated(long now) {
        return overrides.outdated(now);
    }

    /** Returns null if the breaker rejects the attempt. */
    @Nullable
    Ticket ticket(long now) {
        return breaker == null ? Ticket.UNCOUNTED : breaker.admit(now, overrides.forcedClosed());
    }

    Outcome rejectedOpen() {
        return Outcome.rejection(Counter.REJECTED_OPEN, new CircuitOpenException(endpoint, openMessage));
    }

    Outcome rejectedForced() {
        return Outcome.rejection(Counter.REJECTED_FORCED, new CircuitOpenException(endpoint, forcedMessage));
    }

    Outcome rejectedFull() {
        return Outcome.rejection(Counter.REJECTED_BULKHEAD, new BulkheadFullException(endpoint, fullMessage));
    }

    boolean rejectsAll(long now) {
        return overrides.forcedOpen() || (breaker != null && !overrides.forcedClosed() && breaker.rejectsAll(now));
    }

    long perAttempt(CallOptions options) {
        return perAttempt == NO_LIMIT && total == NO_LIMIT ? options.defaultTimeout() : perAttempt;
    }

    /** What is left of the total timeout. */
    long remaining(long callStarted, long now) {
        return total == NO_LIMIT ? NO_LIMIT : total - (now - callStarted);
    }

    private static Optional<Long> timeout(ResolvedPolicy policy, Function<TimeoutPolicy, Optional<Duration>> field) {
        return Optional.ofNullable(policy.timeout())
                .map(Sourced::section)
                .flatMap(field)
                .map(Duration::toNanos);
    }

    private static String under(@Nullable Sourced<?> section) {
        return section == null ? "" : " (policy " + section.source() + ")";
    }
}
