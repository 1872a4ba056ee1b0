package dev.fusebox.experiments.adaptive;

import dev.fusebox.experiments.report.Plot;
import dev.fusebox.experiments.rig.Span;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What became of a run's calls, by the second in which each was made. Thread-safe. */
final class Trace {
    private final long[] offered;
    private final long[] sent;
    private final long[][] goodByCaller;
    private final double[] latencies;
    private final int[] limits;

    Trace(Scene scene) {
        int seconds = (int) scene.end() + 1;
        offered = new long[seconds];
        sent = new long[seconds];
        goodByCaller = new long[scene.callers().size()][seconds];
        latencies = new double[seconds];
        limits = new int[seconds];
    }

    synchronized void noteOffered(int second) {
        offered[second]++;
    }

    synchronized void noteSent(int second) {
        sent[second]++;
    }

    synchronized void noteGood(int caller, int second, double latency) {
        goodByCaller[caller][second]++;
        latencies[second] += latency;
    }

    synchronized void noteLimit(int second, int limit) {
        limits[second] = limit;
    }

    synchronized double offered(Span span) {
        return sum(offered, span);
    }

    synchronized double rejected(Span span) {
        return sum(offered, span) - sum(sent, span);
    }

    synchronized double good(Span span) {
        return Stream.of(goodByCaller).mapToDouble(good -> sum(good, span)).sum();
    }

    synchronized double goodOf(int caller, Span span) {
        return sum(goodByCaller[caller], span);
    }

    /** The mean of the good calls, in seconds. */
    synchronized double latency(Span span) {
        return Arrays.stream(latencies, (int) span.from(), (int) span.to()).sum() / good(span);
    }

    /** Of the first caller, as the second begins. */
    synchronized int limit(int second) {
        return limits[second];
    }

    /** The limit, the good calls and their latency, for each of some runs of a scene whose second stage is the trouble. */
    static Plot plot(String title, Scene scene, Map<String, Trace> runs) {
        Span trouble =
                new Span(scene.stages().get(1).from(), scene.stages().get(2).from());
        return new Plot(
                title,
                "Seconds",
                List.of(trouble.shaded("half the capacity")),
                List.of(
                        panel("Limit", scene, runs, (trace, second) -> trace.limit((int) second.from())),
                        panel("Good calls a second", scene, runs, Trace::good),
                        panel(
                                "Their mean latency (ms)",
                                scene,
                                runs,
                                (trace, second) -> 1000 * trace.latency(second))));
    }

    private static Plot.Panel panel(
            String label, Scene scene, Map<String, Trace> runs, ToDoubleBiFunction<Trace, Span> measure) {
        List<Plot.Series> series = runs.entrySet().stream()
                .map(run -> new Plot.Series(
                        run.getKey(),
                        IntStream.range(0, (int) scene.end())
                                .mapToObj(second -> new Plot.Point(
                                        second, measure.applyAsDouble(run.getValue(), new Span(second, second + 1))))
                                .toList(),
                        true))
                .toList();
        return new Plot.Panel(label, Plot.Scale.LINEAR, series);
    }

    private static double sum(long[] counts, Span span) {
        return (double)
                Arrays.stream(counts, (int) span.from(), (int) span.to()).sum();
    }
}
