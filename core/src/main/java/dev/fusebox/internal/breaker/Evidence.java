package dev.fusebox.internal.breaker;

import java.util.OptionalDouble;

/** The calls behind a verdict, and the thresholds that they were judged by. */
public record Evidence(
        long calls,
        long failures,
        long slowCalls,
        double failureThresholdPercent,
        OptionalDouble slowThresholdPercent) {}
