package dev.fusebox.benchmarks.fleet;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** The figures: a row for each measure, and a column for each size of fleet. */
final class Table {
    private final Map<String, List<String>> rows = new LinkedHashMap<>();

    void add(String measure, Number value) {
        add(measure, String.format(Locale.ROOT, "%,.0f", value.doubleValue()));
    }

    void addToOneDecimal(String measure, double value) {
        add(measure, String.format(Locale.ROOT, "%,.1f", value));
    }

    /** The median, and the range. */
    void add(String measure, List<Double> samples) {
        List<Double> sorted = samples.stream().sorted().toList();
        add(
                measure,
                String.format(
                        Locale.ROOT,
                        "%,.0f (%,.0f to %,.0f)",
                        sorted.get(sorted.size() / 2),
                        sorted.get(0),
                        sorted.get(sorted.size() - 1)));
    }

    void print(String sizesOf, List<Integer> sizes) {
        System.out.println();
        System.out.println("| " + sizesOf + " | "
                + sizes.stream()
                        .map(size -> String.format(Locale.ROOT, "%,d", size))
                        .collect(Collectors.joining(" | ")) + " |");
        System.out.println("| --- |" + " --: |".repeat(sizes.size()));
        rows.forEach((measure, cells) -> System.out.println("| " + measure + " |"
                + " |".repeat(sizes.size() - cells.size()) + " " + String.join(" | ", cells) + " |"));
    }

    private void add(String measure, String cell) {
        System.err.println("  " + measure + ": " + cell);
        rows.computeIfAbsent(measure, first -> new ArrayList<>()).add(cell);
    }
}
