package dev.fusebox.experiments.report;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A column for each subject and a row for each measure, in Markdown that also lines up in a terminal. */
public final class Table<S> {
    private final List<S> subjects;
    private final List<List<String>> rows = new ArrayList<>();

    public Table(List<S> subjects, Function<S, String> heading) {
        this.subjects = subjects;
        row("", heading);
    }

    public Table<S> row(String label, Function<S, ?> measure) {
        Stream<String> cells = subjects.stream().map(measure).map(Object::toString);
        rows.add(Stream.concat(Stream.of(label), cells).toList());
        return this;
    }

    String markdown() {
        List<String> rule = IntStream.rangeClosed(0, subjects.size())
                .mapToObj(column -> "-".repeat(width(column) - 1) + (column == 0 ? "-" : ":"))
                .toList();
        StringBuilder text = new StringBuilder(line(rows.get(0))).append(line(rule));
        rows.stream().skip(1).map(this::line).forEach(text::append);
        return text.toString();
    }

    private String line(List<String> cells) {
        StringBuilder line = new StringBuilder("|");
        for (int column = 0; column < cells.size(); column++) {
            String cell = cells.get(column);
            String padding = " ".repeat(width(column) - cell.length());
            line.append(' ')
                    .append(column == 0 ? cell + padding : padding + cell)
                    .append(" |");
        }
        return line.append('\n').toString();
    }

    private int width(int column) {
        return rows.stream().mapToInt(row -> row.get(column).length()).max().orElseThrow();
    }
}
