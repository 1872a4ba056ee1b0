package dev.fusebox.controlplane.reporting.traffic;

import java.time.Duration;
import java.time.Instant;

/**
 * A run of equal steps of time. A row is shared among them by how much of it falls in each: by its time of writing alone, a
 * step would get now one report and now three, and steady traffic would look ragged.
 */
record TimeSteps(Instant start, Duration step, int count) {
    /** Told a step's index, and the share of a row that falls in it. */
    interface Share {
        void take(int index, double share);
    }

    /** They begin at multiples of the step, so that a chart does not shimmer as it moves. The last may be cut short by the end. */
    static TimeSteps covering(Instant from, Instant end, Duration step) {
        long first = Math.floorDiv(from.toEpochMilli(), step.toMillis());
        long last = Math.floorDiv(end.toEpochMilli() - 1, step.toMillis());
        return new TimeSteps(Instant.ofEpochMilli(first * step.toMillis()), step, (int) Math.max(0, last - first + 1));
    }

    Instant startOf(int index) {
        return start.plus(step.multipliedBy(index));
    }

    /** The seconds of a step that come before the end. */
    double seconds(int index, Instant end) {
        return Math.min(step.toMillis(), Duration.between(startOf(index), end).toMillis()) / 1000.0;
    }

    /** Less those before a circuit's first calls, which would dilute its rate. */
    double seconds(int index, Instant birth, Instant end) {
        return seconds(index, end)
                - Math.max(0, Duration.between(startOf(index), birth).toMillis()) / 1000.0;
    }

    /** Whatever of the row comes after the end is left out. */
    void spread(Instant since, Instant until, Instant end, Share share) {
        long from = Duration.between(start, since).toMillis();
        long to = Duration.between(start, until).toMillis();
        long stop = Math.min(to, Duration.between(start, end).toMillis());
        long length = step.toMillis();
        for (int index = (int) Math.max(0, from / length); index < count && index * length < stop; index++) {
            long overlap = Math.min(stop, (index + 1) * length) - Math.max(from, index * length);
            if (overlap > 0) {
                share.take(index, overlap / (double) (to - from));
            }
        }
    }
}
