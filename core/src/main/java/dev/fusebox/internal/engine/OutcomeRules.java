package dev.fusebox.internal.engine;

import dev.fusebox.BreakerPolicy;
import java.time.Duration;

/** The part of a breaker section that says what an outcome counts as. */
record OutcomeRules(
        long slowAfter, boolean perCall, boolean bulkheadRejections, ExceptionNames recorded, ExceptionNames ignored) {
    static final OutcomeRules DEFAULT =
            new OutcomeRules(Long.MAX_VALUE, false, false, ExceptionNames.NONE, ExceptionNames.NONE);

    OutcomeRules(BreakerPolicy breaker) {
        this(
                breaker.slowAfter().map(Duration::toNanos).orElse(Long.MAX_VALUE),
                breaker.counts() == BreakerPolicy.Counts.CALLS,
                breaker.countBulkheadRejections(),
                new ExceptionNames(breaker.recordExceptions()),
                new ExceptionNames(breaker.ignoreExceptions()));
    }
}
