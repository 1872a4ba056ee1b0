package dev.fusebox.controlplane.reporting.history;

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
        Map<String, Long> exceptions) {}
