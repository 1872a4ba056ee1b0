package dev.fusebox.controlplane.reporting.traffic;

import dev.fusebox.internal.format.Texts;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** One move of an instance's adaptive bulkhead, and the calls behind it. */
@Schema(description = "One move of an instance's adaptive bulkhead, and the calls behind it.")
public record LimitChange(
        Instant time,
        String instance,

        @Schema(
                description =
                        "queueing, overload, no-answer, no-queue, slower-baseline, faster-baseline or not-reached.")
        String cause,

        int from,
        int to,
        long successes,
        @Schema(description = "Their mean.") double latencyMillis,
        @Schema(description = "Timeouts and 429s.") long overloads,

        @Schema(description = "The mean latency that the dependency is taken to have with no queue.")
        double baselineMillis) {

    static LimitChange of(dev.fusebox.protocol.v1.LimitChange message, String instance, Instant until) {
        return new LimitChange(
                QueuedReport.before(until, message.getAgeMs()).truncatedTo(ChronoUnit.MILLIS),
                instance,
                Texts.clean(message.getCause(), Texts.MAX_NAME),
                message.getFrom(),
                message.getTo(),
                Math.max(0, message.getSuccesses()),
                millis(message.getLatencyNanos()),
                Math.max(0, message.getOverloads()),
                millis(message.getBaselineNanos()));
    }

    static double millis(long nanos) {
        return RecentTraffic.rounded(Math.max(0, nanos) / 1e6);
    }
}
