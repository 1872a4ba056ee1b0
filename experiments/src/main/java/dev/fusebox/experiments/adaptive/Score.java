package dev.fusebox.experiments.adaptive;

import dev.fusebox.experiments.rig.Span;
import java.util.DoubleSummaryStatistics;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The worst figures of some runs of a scene, over every stretch that is judged.
 *
 * @param good the good calls, as a share of those that were possible
 * @param latency their mean, as a multiple of the unloaded one
 * @param fairPart the good calls of the caller with the fewest, as a share of an equal part
 * @param limit at the end
 */
record Score(Scene.Target target, double good, double latency, double rejected, double fairPart, int limit) {
    static Score of(Scene scene, Trace trace) {
        return scene.judged().stream()
                .map(span -> of(scene, trace, span))
                .reduce(Score::worst)
                .orElseThrow();
    }

    static Score of(Scene scene, Limiter.Kind kind, LongStream seeds) {
        return seeds.mapToObj(seed -> of(scene, Simulation.run(scene, kind, seed)))
                .reduce(Score::worst)
                .orElseThrow();
    }

    boolean passes() {
        return margin() >= 1;
    }

    /** How it stands to its nearest bound, where 1 is just within it. */
    double margin() {
        double served = good == 0 ? 0 : Math.min(good / 0.9, 2 / latency);
        return switch (target) {
            case GOOD_CALLS -> served;
            case FAIR_PARTS -> Math.min(served, fairPart / 0.5);
            case NO_REJECTIONS -> 0.001 / Math.max(1e-9, rejected);
            case MINIMUM -> (double) Scene.MIN_LIMIT / limit;
        };
    }

    @Override
    public String toString() {
        String served = good == 0
                ? "0%"
                : String.format(Locale.ROOT, "%.0f%%, %.1fx", Math.floor(100 * good), Math.ceil(10 * latency) / 10);
        String figures = switch (target) {
            case GOOD_CALLS -> served;
            case FAIR_PARTS -> String.format(Locale.ROOT, "%s, part %.2f", served, fairPart);
            case NO_REJECTIONS -> String.format(Locale.ROOT, "%.2f%% rejected", 100 * rejected);
            case MINIMUM -> "limit " + limit;
        };
        return passes() ? "**" + figures + "**" : figures;
    }

    private static Score of(Scene scene, Trace trace, Span span) {
        Stage stage = scene.stageAt(span.from());
        double possible = Math.min(trace.offered(span), stage.capacity() * (span.to() - span.from()));
        DoubleSummaryStatistics parts = IntStream.range(0, scene.callers().size())
                .filter(caller -> scene.callers().get(caller).until() >= span.to())
                .mapToDouble(caller -> trace.goodOf(caller, span))
                .summaryStatistics();
        return new Score(
                scene.target(),
                trace.good(span) / possible,
                trace.good(span) == 0 ? 0 : trace.latency(span) / stage.latency(),
                trace.rejected(span) / trace.offered(span),
                parts.getMin() / (possible / parts.getCount()),
                trace.limit((int) span.to()));
    }

    private Score worst(Score other) {
        return new Score(
                target,
                Math.min(good, other.good),
                Math.max(latency, other.latency),
                Math.max(rejected, other.rejected),
                Math.min(fairPart, other.fairPart),
                Math.max(limit, other.limit));
    }
}
