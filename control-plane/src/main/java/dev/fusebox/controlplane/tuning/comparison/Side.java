package dev.fusebox.controlplane.tuning.comparison;

import dev.fusebox.controlplane.reporting.traffic.Latency;
import dev.fusebox.controlplane.reporting.traffic.TrafficRow;
import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.internal.traffic.Traffic;
import java.util.List;
import java.util.Optional;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** What became of the calls under one version. */
@Schema(description = "What became of the calls under one version.")
public record Side(
        int instances,
        long calls,
        long failures,

        @Schema(description = "By the breaker, the rate limit or the bulkhead, and not by an override.")
        long rejections,

        @Schema(description = "Of the rejections, those by a rate limit.")
        long rejectedRateLimit,

        @Schema(description = "Attempts that a rate limit would have rejected or delayed, if it did not only observe.")
        long overRateLimit,

        @Schema(description = "How often a breaker opened, from closed or after its trials.")
        long trips,

        @Nullable Latency latency) {
    static Side of(List<TrafficRow> rows, int instances) {
        Optional<Traffic> sum = rows.stream().map(row -> row.merged().traffic()).reduce(Traffic::plus);
        return sum.map(traffic -> new Side(
                        instances,
                        traffic.calls() - traffic.count(Counter.REJECTED_FORCED),
                        traffic.count(Counter.FAILURES),
                        traffic.rejections() - traffic.count(Counter.REJECTED_FORCED),
                        traffic.count(Counter.REJECTED_RATE_LIMIT),
                        traffic.count(Counter.OVER_RATE_LIMIT),
                        traffic.count(Counter.TRIPS, Counter.REOPENINGS),
                        Latency.of(traffic.latency())))
                .orElse(new Side(instances, 0, 0, 0, 0, 0, 0, null));
    }

    /** A report may be on its way, or have begun before the candidate did. The timeline has its trips at once. */
    Side withAtLeast(long knownTrips) {
        return new Side(
                instances,
                calls,
                failures,
                rejections,
                rejectedRateLimit,
                overRateLimit,
                Math.max(trips, knownTrips),
                latency);
    }

    long harmed() {
        return failures + rejections;
    }
}
