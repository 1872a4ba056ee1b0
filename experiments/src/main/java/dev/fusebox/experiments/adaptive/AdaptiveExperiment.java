package dev.fusebox.experiments.adaptive;

import dev.fusebox.experiments.report.Claim;
import dev.fusebox.experiments.report.Figure;
import dev.fusebox.experiments.report.Report;
import dev.fusebox.experiments.report.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Every scene under each limiter. A rival is shown at its best: plain or windowed, and for a fixed limit the best in hindsight. */
public final class AdaptiveExperiment {
    /** The constants were tuned on seeds below 1,000. */
    private static final long FIRST_SEED = 2001;

    private static final int SEEDS = 10;
    private static final int SEEDS_OF_A_LONG_SCENE = 3;

    /** A limiter's worst figures in each scene, and which of its variants gave them. */
    private record Column(String name, Map<Scene, Map.Entry<Limiter.Kind, Score>> best) {
        long passed() {
            return Scenes.all().stream()
                    .filter(scene -> scoreIn(scene).passes())
                    .count();
        }

        Score scoreIn(Scene scene) {
            return Objects.requireNonNull(best.get(scene)).getValue();
        }

        Limiter.Kind kindIn(Scene scene) {
            return Objects.requireNonNull(best.get(scene)).getKey();
        }
    }

    private AdaptiveExperiment() {}

    public static Report run() {
        Column fusebox = column("Fusebox", List.of(Limiters.FUSEBOX));
        List<Column> columns = new ArrayList<>(List.of(fusebox));
        Limiters.rivals().forEach((name, kinds) -> columns.add(column(name, kinds)));

        Table<Column> table = new Table<>(columns, Column::name);
        Scenes.all().forEach(scene -> table.row(scene.name(), column -> column.scoreIn(scene)));
        table.row("Scenes passed, of " + Scenes.all().size(), Column::passed);
        Scenes.harder().forEach(scene -> table.row(scene.name(), column -> column.scoreIn(scene)));

        long bestRival =
                columns.stream().skip(1).mapToLong(Column::passed).max().orElseThrow();
        List<Claim> claims = List.of(
                Claim.atLeast(
                        "Fusebox passes every scene",
                        Figure.count((double) fusebox.passed()),
                        Scenes.all().size()),
                Claim.atMost(
                        "No rival does",
                        Figure.count((double) bestRival),
                        Scenes.all().size() - 1));
        Scene shown = Scenes.CAPACITY_HALVES;
        Map<String, Trace> traces = new LinkedHashMap<>();
        columns.forEach(column -> traces.put(column.name(), Simulation.run(shown, column.kindIn(shown), FIRST_SEED)));
        return new Report(table, Trace.plot("Adaptive limits: capacity halves, then returns", shown, traces), claims);
    }

    private static Column column(String name, List<Limiter.Kind> kinds) {
        System.err.printf("  %-28s", name);
        Map<Scene, Map.Entry<Limiter.Kind, Score>> best = new HashMap<>();
        for (Scene scene :
                Stream.concat(Scenes.all().stream(), Scenes.harder().stream()).toList()) {
            int seeds = scene.end() > 1000 || scene.callers().size() > 1 ? SEEDS_OF_A_LONG_SCENE : SEEDS;
            kinds.parallelStream()
                    .map(kind ->
                            Map.entry(kind, Score.of(scene, kind, LongStream.range(FIRST_SEED, FIRST_SEED + seeds))))
                    .max(Comparator.comparingDouble(scored -> scored.getValue().margin()))
                    .ifPresent(scored -> best.put(scene, scored));
            System.err.print('.');
        }
        System.err.println();
        return new Column(name, best);
    }
}
