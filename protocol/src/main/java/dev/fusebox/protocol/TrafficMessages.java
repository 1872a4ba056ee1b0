package dev.fusebox.protocol;

import dev.fusebox.internal.format.Texts;
import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.internal.traffic.DrillCounts;
import dev.fusebox.internal.traffic.Latencies;
import dev.fusebox.internal.traffic.Traffic;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;

/** Maps traffic to and from its message. */
public final class TrafficMessages {
    private TrafficMessages() {}

    /** The caller adds the endpoint and the policy. */
    public static dev.fusebox.protocol.v1.Traffic.Builder toMessage(Traffic traffic) {
        return dev.fusebox.protocol.v1.Traffic.newBuilder()
                .setSuccesses(traffic.count(Counter.SUCCESSES))
                .setFailures(traffic.count(Counter.FAILURES))
                .setIgnored(traffic.count(Counter.IGNORED))
                .setRejectedOpen(traffic.count(Counter.REJECTED_OPEN))
                .setRejectedForced(traffic.count(Counter.REJECTED_FORCED))
                .setRejectedBulkhead(traffic.count(Counter.REJECTED_BULKHEAD))
                .setRejectedTimeout(traffic.count(Counter.REJECTED_TIMEOUT))
                .setRejectedRateLimit(traffic.count(Counter.REJECTED_RATE_LIMIT))
                .setOverRateLimit(traffic.count(Counter.OVER_RATE_LIMIT))
                .setAttempts(traffic.count(Counter.ATTEMPTS))
                .setRetries(traffic.count(Counter.RETRIES))
                .setHedges(traffic.count(Counter.HEDGES))
                .setHedgeWins(traffic.count(Counter.HEDGE_WINS))
                .setDrillAttempts(traffic.count(Counter.DRILL_ATTEMPTS))
                .setDrillFailures(traffic.count(Counter.DRILL_FAILURES))
                .setDrillRejections(traffic.count(Counter.DRILL_REJECTIONS))
                .setTimeouts(traffic.count(Counter.TIMEOUTS))
                .setSlowAttempts(traffic.count(Counter.SLOW))
                .setFallbacks(traffic.count(Counter.FALLBACKS))
                .setTrips(traffic.count(Counter.TRIPS))
                .setReopenings(traffic.count(Counter.REOPENINGS))
                .setRecoveries(traffic.count(Counter.RECOVERIES))
                .setShadowTrips(traffic.count(Counter.SHADOW_TRIPS))
                .setShadowRejected(traffic.count(Counter.SHADOW_REJECTED))
                .setShadowRejectedSuccesses(traffic.count(Counter.SHADOW_REJECTED_SUCCESSES))
                .setShadowUnseen(traffic.count(Counter.SHADOW_UNSEEN))
                .putAllSuccessLatency(traffic.successLatency())
                .putAllFailureLatency(traffic.failureLatency())
                .putAllExceptions(traffic.exceptions())
                .setPeakConcurrency(traffic.peakConcurrency())
                .setIdempotent(traffic.idempotent());
    }

    public static dev.fusebox.protocol.v1.DrillCounts toMessage(DrillCounts counts) {
        return dev.fusebox.protocol.v1.DrillCounts.newBuilder()
                .setCalls(counts.calls())
                .setFailed(counts.failed())
                .setFallbacks(counts.fallbacks())
                .build();
    }

    /** Leaves out whatever makes no sense, such as a negative count. */
    public static Traffic fromMessage(dev.fusebox.protocol.v1.Traffic message) {
        Map<Counter, Long> counts = new EnumMap<>(Counter.class);
        counts.put(Counter.SUCCESSES, message.getSuccesses());
        counts.put(Counter.FAILURES, message.getFailures());
        counts.put(Counter.IGNORED, message.getIgnored());
        counts.put(Counter.REJECTED_OPEN, message.getRejectedOpen());
        counts.put(Counter.REJECTED_FORCED, message.getRejectedForced());
        counts.put(Counter.REJECTED_BULKHEAD, message.getRejectedBulkhead());
        counts.put(Counter.REJECTED_TIMEOUT, message.getRejectedTimeout());
        counts.put(Counter.REJECTED_RATE_LIMIT, message.getRejectedRateLimit());
        counts.put(Counter.OVER_RATE_LIMIT, message.getOverRateLimit());
        counts.put(Counter.ATTEMPTS, message.getAttempts());
        counts.put(Counter.RETRIES, message.getRetries());
        counts.put(Counter.HEDGES, message.getHedges());
        counts.put(Counter.HEDGE_WINS, message.getHedgeWins());
        counts.put(Counter.DRILL_ATTEMPTS, message.getDrillAttempts());
        counts.put(Counter.DRILL_FAILURES, message.getDrillFailures());
        counts.put(Counter.DRILL_REJECTIONS, message.getDrillRejections());
        counts.put(Counter.TIMEOUTS, message.getTimeouts());
        counts.put(Counter.SLOW, message.getSlowAttempts());
        counts.put(Counter.FALLBACKS, message.getFallbacks());
        counts.put(Counter.TRIPS, message.getTrips());
        counts.put(Counter.REOPENINGS, message.getReopenings());
        counts.put(Counter.RECOVERIES, message.getRecoveries());
        counts.put(Counter.SHADOW_TRIPS, message.getShadowTrips());
        counts.put(Counter.SHADOW_REJECTED, message.getShadowRejected());
        counts.put(Counter.SHADOW_REJECTED_SUCCESSES, message.getShadowRejectedSuccesses());
        counts.put(Counter.SHADOW_UNSEEN, message.getShadowUnseen());
        counts.values().removeIf(count -> count <= 0);
        Map<String, Long> exceptions = new HashMap<>();
        message.getExceptionsMap().forEach((name, count) -> exceptions.put(Texts.clean(name, Texts.MAX_NAME), count));
        return new Traffic(
                counts,
                histogram(message.getSuccessLatencyMap()),
                histogram(message.getFailureLatencyMap()),
                exceptions,
                message.getPeakConcurrency(),
                message.getIdempotent());
    }

    private static Map<Integer, Long> histogram(Map<Integer, Long> reported) {
        Map<Integer, Long> valid = new HashMap<>(reported);
        valid.entrySet()
                .removeIf(bucket ->
                        bucket.getKey() < 0 || bucket.getKey() >= Latencies.BUCKETS || bucket.getValue() <= 0);
        return valid;
    }
}
