package dev.fusebox.cli;

import dev.fusebox.internal.format.Texts;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Columns of text, one row for each item of a list. */
final class Table<T> {
    private static final String NOTHING = "-";
    private static final int WIDEST_PADDED = 60;
    private static final Pattern BREAKS = Pattern.compile("[\\t\\r\\n]+");

    private final Map<String, Function<T, ? extends @Nullable Object>> columns = new LinkedHashMap<>();

    /** So that nobody's text can move the cursor, or start a line of its own. */
    static String printable(String text) {
        return Texts.clean(BREAKS.matcher(text).replaceAll(" "), Integer.MAX_VALUE);
    }

    /** A cell that is null or empty shows a dash. */
    Table<T> column(String heading, Function<T, ? extends @Nullable Object> cell) {
        columns.put(heading, cell);
        return this;
    }

    void print(List<T> items, PrintWriter out) {
        List<List<String>> rows = new ArrayList<>(List.of(List.copyOf(columns.keySet())));
        items.forEach(item -> rows.add(columns.values().stream()
                .map(cell -> Objects.toString(cell.apply(item), ""))
                .map(text -> text.isEmpty() ? NOTHING : printable(text))
                .toList()));
        int[] widths = IntStream.range(0, columns.size())
                .map(column -> Math.min(
                        WIDEST_PADDED,
                        rows.stream()
                                .mapToInt(row -> row.get(column).length())
                                .max()
                                .orElse(0)))
                .toArray();
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int column = 0; column < widths.length; column++) {
                line.append(row.get(column))
                        .append(" "
                                .repeat(2
                                        + Math.max(
                                                0,
                                                widths[column] - row.get(column).length())));
            }
            out.println(line.toString().stripTrailing());
        }
    }
}
