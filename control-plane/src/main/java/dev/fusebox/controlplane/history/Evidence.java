package dev.fusebox.controlplane.history;

import org.jspecify.annotations.Nullable;

/** The calls behind a breaker's verdict, and the thresholds that they were judged by. */
public record Evidence(
        long calls,
        long failures,
        long slowCalls,
        double failureThresholdPercent,
        @Nullable Double slowThresholdPercent) {}
