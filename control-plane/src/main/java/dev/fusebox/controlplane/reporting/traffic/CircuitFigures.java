package dev.fusebox.controlplane.reporting.traffic;

import java.time.Duration;
import java.util.Map;
import java.util.function.Supplier;

/**
 * A figure for every circuit. For a small fleet it is worked out when it is asked for. For a large one that takes longer
 * than a page should, so it is kept current in the background, and whoever asks gets the last.
 */
final class CircuitFigures<V> {
    static final int LARGE_FLEET = 3000;

    private static final Duration TOO_OLD = Duration.ofSeconds(30);

    private record Known<V>(Map<CircuitName, V> figures, long renewed) {}

    private final Supplier<Map<CircuitName, V>> whenAsked;
    private volatile Known<V> last = new Known<>(Map.of(), 0);

    CircuitFigures(Supplier<Map<CircuitName, V>> whenAsked) {
        this.whenAsked = whenAsked;
    }

    Map<CircuitName, V> get() {
        Known<V> known = last;
        boolean serves =
                known.figures().size() >= LARGE_FLEET && System.nanoTime() - known.renewed() < TOO_OLD.toNanos();
        return serves ? known.figures() : keep(whenAsked.get());
    }

    /** For a job to call. Returns whether that changed what a reader gets. */
    boolean renewIfLarge(Supplier<Map<CircuitName, V>> work) {
        Map<CircuitName, V> before = last.figures();
        return before.size() >= LARGE_FLEET && !keep(work.get()).equals(before);
    }

    private Map<CircuitName, V> keep(Map<CircuitName, V> figures) {
        last = new Known<>(figures, System.nanoTime());
        return figures;
    }
}
