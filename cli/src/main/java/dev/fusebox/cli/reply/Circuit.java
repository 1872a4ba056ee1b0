package dev.fusebox.cli.reply;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One service's use of one endpoint. */
public record Circuit(
        String service,
        String endpoint,
        String state,
        @Nullable String owner,
        @Nullable String runbook,
        boolean observeOnly,
        boolean failing,
        boolean drill,
        Map<String, Integer> instances,
        @Nullable RecentTraffic traffic,
        @Nullable String since) {
    public record RecentTraffic(
            double calls,
            double failures,
            double rejectedRateLimit,
            double overRateLimit,
            double callsPerSecond,
            @Nullable Latency latency) {}
}
