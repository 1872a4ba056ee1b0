package dev.fusebox.mesh;

import dev.fusebox.internal.format.Durations;
import java.time.Duration;

/** Durations in the form that both meshes take: whole hours, minutes, seconds and milliseconds, and at least 1 ms. */
final class MeshDurations {
    private MeshDurations() {}

    static String format(Duration duration) {
        Duration whole = rounded(duration);
        return part(whole.toHours(), "h")
                + part(whole.toMinutesPart(), "m")
                + part(whole.toSecondsPart(), "s")
                + part(whole.toMillisPart(), "ms");
    }

    static boolean isExact(Duration duration) {
        return rounded(duration).equals(duration);
    }

    private static Duration rounded(Duration duration) {
        return duration.compareTo(Durations.LONGEST) > 0
                ? Durations.LONGEST
                : Duration.ofMillis(Math.max(1, duration.plusNanos(999_999).toMillis()));
    }

    private static String part(long amount, String unit) {
        return amount == 0 ? "" : amount + unit;
    }
}
