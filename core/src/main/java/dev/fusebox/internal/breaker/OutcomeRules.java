package dev.fusebox.internal.breaker;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.internal.failure.ExceptionNames;
import java.time.Duration;

/** The part of a breaker section that says what an outcome counts as. */
public record OutcomeRules(
        long slowAfter, boolean perCall, boolean bulkheadRejections, ExceptionNames recorded, ExceptionNames ignored) {
    public static final OutcomeRules DEFAULT =
            new OutcomeRules(Long.MAX_VALUE, false, false, ExceptionNames.NONE, ExceptionNames.NONE);

    public OutcomeRules(BreakerPolicy breaker) {
        this(
                breaker.slowAfter().map(Duration::toNanos).orElse(Long.MAX_VALUE),
                breaker.counts() == BreakerPolicy.Counts.CALLS,
                breaker.countBulkheadRejections(),
                ExceptionNames.of(breaker.recordExceptions()),
                ExceptionNames.of(breaker.ignoreExceptions()));
    }
}
