package dev.fusebox.controlplane.reporting.traffic;

import dev.fusebox.internal.format.Durations;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.stream.Stream;

/** How finely traffic is kept. Each is added up from the one before it. */
enum Tier {
    REPORTS("traffic", ChronoUnit.SECONDS, Duration.ofHours(1), Duration.ofMinutes(5)),
    MINUTE("traffic_minute", ChronoUnit.MINUTES, Duration.ofDays(1), Duration.ofHours(1)),
    HOUR("traffic_hour", ChronoUnit.HOURS, Durations.LONGEST, Duration.ofDays(1));

    final String table;
    final ChronoUnit unit;

    /** The longest range that is read from it. It is kept a little longer. */
    final Duration reach;

    /** The span of rows that are packed together. */
    final Duration block;

    Tier(String table, ChronoUnit unit, Duration reach, Duration block) {
        this.table = table;
        this.unit = unit;
        this.reach = reach;
        this.block = block;
    }

    static Tier reaching(Duration range) {
        return Stream.of(values())
                .filter(tier -> tier.reach.compareTo(range) >= 0)
                .findFirst()
                .orElse(HOUR);
    }

    /** The end of the minute or hour that takes in a row of this time. */
    Instant endOf(Instant time) {
        return time.minusNanos(1).truncatedTo(unit).plus(1, unit);
    }

    Tier finer() {
        return this == HOUR ? MINUTE : REPORTS;
    }

    Tier coarser() {
        return this == REPORTS ? MINUTE : HOUR;
    }
}
