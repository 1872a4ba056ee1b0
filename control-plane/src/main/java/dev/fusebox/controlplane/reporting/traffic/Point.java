package dev.fusebox.controlplane.reporting.traffic;

import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.internal.traffic.Traffic;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** One step of a circuit's history. */
@Schema(description = "One step of a circuit's history, from its time on. The counts are per second.")
public record Point(
        Instant time,

        @Schema(description = "How long it covers: less than a step for the last one, and for a new circuit's first.")
        double seconds,

        double successes,
        double failures,
        double ignored,
        double rejectedOpen,
        double rejectedForced,
        double rejectedBulkhead,

        @Schema(description = "The total timeout passed before an attempt began.")
        double rejectedTimeout,

        double rejectedRateLimit,

        @Schema(description = "Attempts that a rate limit would have rejected or delayed, if it did not only observe.")
        double overRateLimit,

        double retries,

        @Schema(description = "Second attempts that ran beside a first.")
        double hedges,

        @Schema(description = "Those of them that succeeded first.")
        double hedgeWins,

        @Schema(description = "Of the failures, those that a drill caused.")
        double drillFailures,

        @Schema(description = "Of rejectedOpen, those after a drill had opened the breaker.")
        double drillRejections,

        double timeouts,
        double fallbacks,

        @Schema(description = "The most calls at once in any one instance.")
        int peakConcurrency,

        @Schema(description = "The lowest limit that an instance's adaptive bulkhead reported.") @Nullable
        Integer lowestLimit,

        @Nullable Integer highestLimit,

        @Schema(description = "The highest mean latency that one of them took the dependency to have with no queue.")
        @Nullable
        Double baselineMillis,

        @Nullable Latency latency) {

    /** Adds up shares of rows. */
    static final class Sum {
        /** A histogram holds whole numbers, and a share of one call must still count. */
        private static final double WEIGHT = 1000;

        private final Map<Counter, Double> counts = new EnumMap<>(Counter.class);
        private final Map<Integer, Long> latency = new HashMap<>();
        private int peak;
        private @Nullable AdaptiveLimits limits;

        void add(MergedReports merged, double share) {
            Traffic traffic = merged.traffic();
            limits = AdaptiveLimits.sum(limits, merged.limits());
            traffic.counts().forEach((counter, count) -> counts.merge(counter, count * share, Double::sum));
            traffic.latency()
                    .forEach((bucket, count) ->
                            latency.merge(bucket, (long) Math.ceil(count * share * WEIGHT), Long::sum));
            peak = Math.max(peak, traffic.peakConcurrency());
        }

        Point toPoint(Instant time, double seconds) {
            return new Point(
                    time,
                    seconds,
                    rate(seconds, Counter.SUCCESSES),
                    rate(seconds, Counter.FAILURES),
                    rate(seconds, Counter.IGNORED),
                    rate(seconds, Counter.REJECTED_OPEN),
                    rate(seconds, Counter.REJECTED_FORCED),
                    rate(seconds, Counter.REJECTED_BULKHEAD),
                    rate(seconds, Counter.REJECTED_TIMEOUT),
                    rate(seconds, Counter.REJECTED_RATE_LIMIT),
                    rate(seconds, Counter.OVER_RATE_LIMIT),
                    rate(seconds, Counter.RETRIES),
                    rate(seconds, Counter.HEDGES),
                    rate(seconds, Counter.HEDGE_WINS),
                    rate(seconds, Counter.DRILL_FAILURES),
                    rate(seconds, Counter.DRILL_REJECTIONS),
                    rate(seconds, Counter.TIMEOUTS),
                    rate(seconds, Counter.FALLBACKS),
                    peak,
                    limits == null ? null : limits.lowest(),
                    limits == null ? null : limits.highest(),
                    limits == null || limits.baselineMillis() == 0 ? null : limits.baselineMillis(),
                    Latency.of(latency));
        }

        /** To seven digits, so that one failure in an hour is not none, and rates times seconds give the counts back. */
        private double rate(double seconds, Counter counter) {
            return new BigDecimal(counts.getOrDefault(counter, 0.0) / seconds, MathContext.DECIMAL32).doubleValue();
        }
    }
}
