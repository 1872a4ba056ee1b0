package dev.fusebox.controlplane.reporting.traffic;

import dev.fusebox.protocol.v1.AdaptiveLimit;
import java.time.Instant;
import java.util.Comparator;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the adaptive bulkheads of a circuit's instances have reported. */
public record AdaptiveLimits(
        int lowest,
        int highest,
        double baselineMillis,
        @Nullable LimitChange lastChange) {
    static AdaptiveLimits of(AdaptiveLimit message, String instance, Instant until) {
        int limit = Math.max(1, message.getLimit());
        return new AdaptiveLimits(
                limit,
                limit,
                LimitChange.millis(message.getBaselineNanos()),
                message.hasLastChange() ? LimitChange.of(message.getLastChange(), instance, until) : null);
    }

    /** The baseline is the highest, since one that has a queue in it is what an operator would look for. */
    static @Nullable AdaptiveLimits sum(@Nullable AdaptiveLimits one, @Nullable AdaptiveLimits other) {
        if (one == null || other == null) {
            return one == null ? other : one;
        }
        return new AdaptiveLimits(
                Math.min(one.lowest, other.lowest),
                Math.max(one.highest, other.highest),
                Math.max(one.baselineMillis, other.baselineMillis),
                Stream.of(one.lastChange, other.lastChange)
                        .filter(Objects::nonNull)
                        .max(Comparator.comparing(LimitChange::time))
                        .orElse(null));
    }
}
