package dev.fusebox.experiments.rig;

import dev.fusebox.experiments.report.Plot;

/** A stretch of a run, in seconds from its start. It includes its beginning but not its end. */
public record Span(double from, double to) {

    public Plot.Band shaded(String label) {
        return new Plot.Band(label, from, to);
    }

    boolean contains(double seconds) {
        return seconds >= from && seconds < to;
    }
}
