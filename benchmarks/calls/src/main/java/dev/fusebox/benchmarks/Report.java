package dev.fusebox.benchmarks;

import java.io.PrintStream;
import java.util.List;
import java.util.Locale;

/** The table of costs, each also as a multiple of Fusebox's in the same scenario. */
final class Report {
    private Report() {}

    static void print(List<Cost> costs, PrintStream out) {
        if (costs.isEmpty()) {
            return;
        }
        out.println("| Case | Library | ns a call | Against Fusebox | Bytes a call |");
        out.println("| --- | --- | --: | --: | --: |");
        for (Cost cost : costs) {
            Cost ours = costs.stream()
                    .filter(other -> other.scenario() == cost.scenario() && other.library() == Library.FUSEBOX)
                    .findFirst()
                    .orElseThrow();
            out.printf(
                    Locale.ROOT,
                    "| %s | %s | %,.0f ± %,.0f | %.2fx | %,.0f |%n",
                    cost.library() == cost.scenario().libraries.get(0) ? cost.scenario().title : "",
                    cost.library().title,
                    cost.nanos(),
                    cost.error(),
                    cost.nanos() / ours.nanos(),
                    cost.bytes());
        }
    }
}
