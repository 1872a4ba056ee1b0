package dev.fusebox.controlplane.tuning.replay;

import java.util.function.IntToDoubleFunction;

/**
 * Some time in which the odds stay the same.
 *
 * @param start seconds from the origin
 * @param calls of each instance
 * @param worst how many instances fare as the worst one does
 * @param failing the odds that a call fails, by the rank of its instance: 1 for the worst
 */
record Stretch(
        double start,
        double seconds,
        double calls,
        int instances,
        int worst,
        IntToDoubleFunction failing,
        IntToDoubleFunction slow) {
    /** When this one of so many evenly spaced calls is made. */
    double timeOf(long call, long count) {
        return start + seconds * (call + 0.5) / count;
    }
}
