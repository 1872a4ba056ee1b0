package dev.fusebox.controlplane.tuning.risk;

import dev.fusebox.BulkheadPolicy;
import dev.fusebox.RetryPolicy;
import dev.fusebox.TimeoutPolicy;
import dev.fusebox.controlplane.reporting.traffic.CircuitName;
import dev.fusebox.internal.policy.ResolvedPolicy;
import dev.fusebox.internal.policy.ResolvedPolicy.Sourced;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one circuit runs now, and what it would run. Its tests need no traffic, and spare most changes the reading of any. */
record CircuitChange(CircuitName circuit, ResolvedPolicy before, ResolvedPolicy after) {
    boolean mayHarm() {
        return shortensTimeout() || changesRateLimit() || changesBulkhead() || changesBreaker() || changesRetry();
    }

    boolean shortensTimeout() {
        return shortens(TimeoutPolicy::perAttempt) || shortens(TimeoutPolicy::total);
    }

    /** Endpoints that take equal shared bulkheads from different policies do not share one. */
    boolean changesBulkhead() {
        Sourced<BulkheadPolicy> was = before.bulkhead();
        Sourced<BulkheadPolicy> will = after.bulkhead();
        return will != null
                && (was == null
                        || differ(was, will)
                        || (will.section().shared()
                                && !will.source().name().equals(was.source().name())));
    }

    /** Whether it comes under a limit that rejects, and that has other numbers or other members than the one before. */
    boolean changesRateLimit() {
        Optional<LimitKey> will = LimitKey.of(circuit, after);
        return will.isPresent()
                && (!will.equals(LimitKey.of(circuit, before)) || differ(before.rateLimit(), after.rateLimit()));
    }

    /** The rate limits that it leaves, joins or stays under. */
    Stream<LimitKey> rateLimits() {
        return Stream.of(before, after).flatMap(policy -> LimitKey.of(circuit, policy).stream());
    }

    boolean changesBreaker() {
        return after.breaker() != null && differ(before.breaker(), after.breaker());
    }

    boolean changesRetry() {
        Sourced<RetryPolicy> was = before.retry();
        return was != null && differ(was, after.retry());
    }

    private boolean shortens(Function<TimeoutPolicy, Optional<Duration>> field) {
        Optional<Duration> was =
                Optional.ofNullable(before.timeout()).map(Sourced::section).flatMap(field);
        return Optional.ofNullable(after.timeout())
                .map(Sourced::section)
                .flatMap(field)
                .filter(limit -> was.isEmpty() || limit.compareTo(was.get()) < 0)
                .isPresent();
    }

    private static boolean differ(@Nullable Sourced<?> one, @Nullable Sourced<?> other) {
        return !Objects.equals(one == null ? null : one.section(), other == null ? null : other.section());
    }
}
