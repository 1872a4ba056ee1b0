package dev.fusebox.controlplane.reporting.history;

import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** The calls behind a breaker's verdict, and the thresholds that they were judged by. */
public record Evidence(
        long calls,
        long failures,
        long slowCalls,
        double failureThresholdPercent,
        @Nullable Double slowThresholdPercent,

        @Schema(description = "The newest of the failures, up to 64, by exception class. A bad result is (result).")
        Map<String, Long> exceptions,

        @Schema(description = "Present if these are the pooled calls of a service's instances.") @Nullable
        Pool pool) {

    /** The instances whose calls were judged together. */
    public record Pool(
            @Schema(description = "How many had made calls.")
            int instances,

            @Schema(description = "How many of them were failing, or made the trials.")
            int contributing,

            @Schema(description = "The first 20 of those, by name.")
            List<String> names) {}
}
