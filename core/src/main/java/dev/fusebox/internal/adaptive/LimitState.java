package dev.fusebox.internal.adaptive;

import org.jspecify.annotations.Nullable;

/**
 * An adaptive limit at one moment.
 *
 * @param limit without the dip of a probe
 * @param baseline in nanoseconds, or 0 before the first calls
 */
public record LimitState(
        int limit, double baseline, @Nullable LimitChange lastChange) {}
