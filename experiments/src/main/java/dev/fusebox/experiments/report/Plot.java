package dev.fusebox.experiments.report;

import java.util.List;

/** Panels stacked on one x axis. They share a legend, so each has the same series in the same order. */
public record Plot(String title, String xLabel, List<Band> bands, List<Panel> panels) {

    /** A shaded stretch of the x axis. */
    public record Band(String label, double from, double to) {}

    public record Panel(String yLabel, Scale scale, List<Series> series) {}

    public enum Scale {
        LINEAR,
        LOGARITHMIC
    }

    /** Points that are drawn as a line if they are joined, and otherwise as marks. */
    public record Series(String name, List<Point> points, boolean joined) {}

    public record Point(double x, double y) {}
}
