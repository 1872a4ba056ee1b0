package dev.fusebox.experiments.adaptive;

import dev.fusebox.experiments.rig.Span;
import java.util.List;

/**
 * One story for the limiters. Times are in seconds.
 *
 * @param oddFactor one call in five takes this many times as long as the others
 * @param judged the stretches that must each meet the target
 */
record Scene(
        String name,
        Target target,
        List<Stage> stages,
        double oddFactor,
        double timeout,
        List<Caller> callers,
        List<Span> judged) {
    static final int MIN_LIMIT = 1;
    static final int MAX_LIMIT = 200;

    /** What a limiter must do. */
    enum Target {
        /** Give 90% of the possible good calls, at no more than twice the unloaded latency. */
        GOOD_CALLS,
        /** The same, and no caller gets under half its fair part. */
        FAIR_PARTS,
        /** Reject under 0.1%. */
        NO_REJECTIONS,
        /** Be at the minimum when the stretch ends. */
        MINIMUM
    }

    /** An instance with a limiter of its own. Its weight is its share of the calls that are offered. */
    record Caller(double from, double until, double weight) {}

    double end() {
        return judged.stream().mapToDouble(Span::to).max().orElseThrow();
    }

    Stage stageAt(double seconds) {
        return stages.stream()
                .filter(stage -> stage.from() <= seconds)
                .reduce((earlier, later) -> later)
                .orElseThrow();
    }
}
