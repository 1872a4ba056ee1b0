package dev.fusebox.resilience4j;

import dev.fusebox.Policy;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.IntToLongFunction;
import java.util.stream.LongStream;

/**
 * The numbers behind an interval function, which Resilience4j keeps only as code. They are read off what it gives.
 *
 * @param longest {@link Policy#UNLIMITED} if it grows without end
 */
record Waits(Duration first, double multiplier, Duration longest, double jitterPercent) {
    private static final Duration A_YEAR = Duration.ofDays(365);
    private static final int SAMPLES = 2000;
    private static final int LATE_ATTEMPT = 64;

    /** Only Resilience4j's own functions are sampled, since an application's may keep state. */
    static boolean isStock(Object function) {
        return function.getClass().getName().startsWith("io.github.resilience4j.");
    }

    /** The function gives the milliseconds to wait after so many attempts, counting from 1. */
    static Waits of(IntToLongFunction function) {
        IntToLongFunction millis = attempt -> orForever(function, attempt);
        LongSummaryStatistics first = sample(millis, 1);
        double middle = middleOf(first);
        if (middle <= 0) {
            return new Waits(Duration.ZERO, 1, Duration.ZERO, 0);
        }
        double jitter = Math.min(100, Math.rint(50 * (first.getMax() - first.getMin()) / middle));
        double second = middleOf(sample(millis, 2));
        double multiplier = Math.max(1, Math.min(100, rounded(second / middle, jitter > 0 ? 2 : 3)));
        Duration base = duration(jitter > 0 ? rounded(middle, 2) : middle);
        double late = (double) sample(millis, LATE_ATTEMPT).getMax();
        Duration longest =
                late >= (double) A_YEAR.toMillis() ? Policy.UNLIMITED : duration(jitter > 0 ? rounded(late, 2) : late);
        return new Waits(base, multiplier, Collections.max(List.of(base, longest)), jitter);
    }

    /** Within what a policy can say. */
    static Duration within(Duration shortest, Duration given) {
        return Collections.max(List.of(shortest, Collections.min(List.of(given, A_YEAR))));
    }

    /** A function that is not random needs few samples. */
    private static LongSummaryStatistics sample(IntToLongFunction millis, int attempt) {
        LongSummaryStatistics few =
                LongStream.range(0, 8).map(index -> millis.applyAsLong(attempt)).summaryStatistics();
        return few.getMin() == few.getMax()
                ? few
                : LongStream.range(0, SAMPLES)
                        .map(index -> millis.applyAsLong(attempt))
                        .summaryStatistics();
    }

    /** A wait that grows can overflow. */
    private static long orForever(IntToLongFunction function, int attempt) {
        try {
            return function.applyAsLong(attempt);
        } catch (RuntimeException e) {
            return Long.MAX_VALUE;
        }
    }

    private static double middleOf(LongSummaryStatistics sample) {
        return ((double) sample.getMin() + (double) sample.getMax()) / 2;
    }

    private static double rounded(double value, int digits) {
        return BigDecimal.valueOf(value).round(new MathContext(digits)).doubleValue();
    }

    private static Duration duration(double millis) {
        return within(Duration.ofMillis(1), Duration.ofMillis((long) Math.min(millis, (double) A_YEAR.toMillis())));
    }
}
