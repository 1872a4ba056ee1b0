package dev.fusebox.experiments.rig;

import dev.fusebox.experiments.report.Figure;
import dev.fusebox.experiments.report.Plot;
import dev.fusebox.experiments.report.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The recordings of one scenario, side by side. */
public record Runs(List<Recording> recordings) {
    public static final String TIME_AXIS = "Time (s)";

    private static final double PLOT_STEP_SECONDS = 0.125;

    public Recording of(Setup setup) {
        return recordings.stream()
                .filter(recording -> recording.name().equals(setup.name()))
                .findFirst()
                .orElseThrow();
    }

    public Runs during(Span span) {
        return new Runs(
                recordings.stream().map(recording -> recording.during(span)).toList());
    }

    public Table<Recording> table() {
        return new Table<>(recordings, Recording::name);
    }

    /** A measure over time, with a line for each run. */
    public Plot.Panel panel(String label, Function<Recording, Figure> measure) {
        List<Plot.Series> series =
                recordings.stream().map(recording -> line(recording, measure)).toList();
        return new Plot.Panel(label, Plot.Scale.LINEAR, series);
    }

    private static Plot.Series line(Recording recording, Function<Recording, Figure> measure) {
        List<Plot.Point> points = new ArrayList<>();
        for (double from = recording.span().from(); from < recording.span().to(); from += PLOT_STEP_SECONDS) {
            Recording step = recording.during(new Span(from, from + PLOT_STEP_SECONDS));
            points.add(new Plot.Point(
                    from + PLOT_STEP_SECONDS / 2, measure.apply(step).value()));
        }
        return new Plot.Series(recording.name(), points, true);
    }
}
