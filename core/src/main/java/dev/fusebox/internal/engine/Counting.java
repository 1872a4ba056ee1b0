package dev.fusebox.internal.engine;

import dev.fusebox.BreakerPolicy;
import java.time.Duration;

/** The part of a breaker section that says what an outcome counts as. */
record Counting(
        long slowAfter, boolean perCall, boolean bulkheadRejections, ExceptionNames recorded, ExceptionNames ignored) {
    static final Counting DEFAULT =
            new Counting(Long.MAX_VALUE, false, false, ExceptionNames.NONE, ExceptionNames.NONE);

    Counting(BreakerPolicy breaker) {
        this(
                breaker.slowAfter().map(Duration::toNanos).orElse(Long.MAX_VALUE),
                breaker.counts() == BreakerPolicy.Counts.CALLS,
                breaker.countBulkheadRejections(),
                new ExceptionNames(breaker.recordExceptions()),
                new ExceptionNames(breaker.ignoreExceptions()));
    }
}
