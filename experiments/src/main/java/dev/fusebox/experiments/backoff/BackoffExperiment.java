package dev.fusebox.experiments.backoff;

import dev.fusebox.experiments.report.Claim;
import dev.fusebox.experiments.report.Figure;
import dev.fusebox.experiments.report.Plot;
import dev.fusebox.experiments.report.Report;
import dev.fusebox.experiments.report.Table;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** What each backoff costs as contention grows, and how close that is to the published figures. */
public final class BackoffExperiment {
    static final long SEED = 2015;

    private BackoffExperiment() {}

    public static Report run() {
        Map<Strategy, Map<Integer, Cost>> curves = new EnumMap<>(Strategy.class);
        for (Strategy strategy : Strategy.values()) {
            curves.put(strategy, curve(strategy));
        }
        List<Comparison> comparisons = Stream.of(Strategy.values())
                .map(strategy -> Comparison.simulate(strategy, SEED))
                .toList();

        Table<Comparison> table = new Table<>(
                        comparisons, each -> each.strategy().label())
                .row(
                        "Calls by 100 clients",
                        each -> Figure.count(each.simulated().calls()))
                .row("Published calls", each -> Figure.count(each.published().calls()))
                .row("Difference in calls", Comparison::callsDeviation)
                .row(
                        "Time for 100 clients (ms)",
                        each -> Figure.count(each.simulated().millis()))
                .row(
                        "Published time (ms)",
                        each -> Figure.count(each.published().millis()))
                .row("Difference in time", Comparison::timeDeviation);
        List<Plot.Panel> panels = List.of(
                new Plot.Panel("Calls", Plot.Scale.LINEAR, series(curves, Cost::calls)),
                new Plot.Panel("Time (ms, log scale)", Plot.Scale.LOGARITHMIC, series(curves, Cost::millis)));
        Plot plot = new Plot("Backoff: clients contend for one row", "Clients", List.of(), panels);
        List<Claim> claims =
                comparisons.stream().flatMap(each -> each.claims().stream()).toList();
        return new Report(table, plot, claims);
    }

    private static Map<Integer, Cost> curve(Strategy strategy) {
        System.err.printf("  %-28s", strategy.label());
        Map<Integer, Cost> curve = new TreeMap<>();
        for (int clients = 10; clients <= 190; clients += 10) {
            curve.put(clients, Contention.meanCost(strategy.delays(), clients, SEED));
            System.err.print('.');
        }
        System.err.println();
        return curve;
    }

    private static List<Plot.Series> series(Map<Strategy, Map<Integer, Cost>> curves, ToDoubleFunction<Cost> measure) {
        List<Plot.Series> series = new ArrayList<>();
        List<Plot.Point> published = new ArrayList<>();
        curves.forEach((strategy, curve) -> {
            List<Plot.Point> points = new ArrayList<>();
            curve.forEach((clients, cost) -> points.add(new Plot.Point(clients, measure.applyAsDouble(cost))));
            series.add(new Plot.Series(strategy.label(), points, true));
            published.add(new Plot.Point(Strategy.PUBLISHED_CLIENTS, measure.applyAsDouble(strategy.published())));
        });
        series.add(new Plot.Series("Published (Marc Brooker, 2015)", published, false));
        return series;
    }
}
