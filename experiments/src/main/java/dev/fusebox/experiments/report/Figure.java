package dev.fusebox.experiments.report;

import java.util.Locale;

/** A number with the way to print it. NaN means that there was nothing to measure, and prints as a dash. */
public record Figure(double value, String format) {

    public static Figure count(double value) {
        return new Figure(value, "%,.0f");
    }

    public static Figure seconds(double value) {
        return new Figure(value, "%.2f s");
    }

    public static Figure millis(double value) {
        return new Figure(value, "%.1f ms");
    }

    public static Figure percent(double part, double whole) {
        return new Figure(100 * part / whole, "%.1f%%");
    }

    /** By how many percent a value is above or below its reference. */
    public static Figure deviation(double value, double reference) {
        return new Figure(100 * (value - reference) / reference, "%+.1f%%");
    }

    Figure withValue(double other) {
        return new Figure(other, format);
    }

    @Override
    public String toString() {
        return Double.isNaN(value) ? "-" : String.format(Locale.ROOT, format, value);
    }
}
