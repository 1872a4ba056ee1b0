package dev.fusebox.internal.adaptive;

/** How the dependency answers with no queue, and what counts as far from that. Times are in nanoseconds. Not thread-safe. */
final class Baseline {
    /** Until then it goes by the latest calls, since the first ones are cold, and the slow ones have not ended yet. */
    private static final double WARM_UP = 10e9;

    private static final double FOLLOWS_OVER = 30e9;

    /** The standard error that a window should have, and how far the baseline may drift between two probes. */
    private static final double WINDOW_ERROR = 0.08;

    private static final double DRIFT = 0.025;
    private static final double CLEAR_BY_ERRORS = 2.5;

    private double cost;
    private double variance;
    private double span;
    private double age;

    /** Its own standard error, as a share of it. */
    private double error = 2 * DRIFT;

    /**
     * How many times the baseline the cost may be at this limit. A small limit needs more slack to keep the dependency busy. That also
     * makes callers fair: all see one cost, so the one with the greater limit is the first to give way.
     */
    static double target(double limit) {
        return 1.15 + 4 / (limit + 2);
    }

    boolean isKnown() {
        return cost > 0;
    }

    boolean isWarmingUp() {
        return age < WARM_UP;
    }

    double cost() {
        return cost;
    }

    double span() {
        return span;
    }

    /** The limit that carries so many calls a nanosecond with the queue that the target allows. */
    double limitFor(double throughput) {
        return throughput * cost * target(throughput * cost);
    }

    /** The size is fixed beforehand. To stop once a window looks precise would favour those without slow calls. */
    boolean isPrecise(Samples window) {
        double needed = isKnown() ? variance / (cost * cost) / (WINDOW_ERROR * WINDOW_ERROR) : 0;
        return (double) window.successes() >= Math.max(15, needed);
    }

    boolean isClearlyBelow(Samples window, double bound) {
        return window.cost() * (1 + CLEAR_BY_ERRORS * window.error(varianceAt(window))) < bound;
    }

    boolean isClearlyAbove(Samples window, double bound) {
        return window.cost() * (1 - CLEAR_BY_ERRORS * window.error(variance)) > bound;
    }

    /** Goes along with calls that no limit holds back, too slowly for a growing queue to carry it. */
    void follow(Samples window, long duration) {
        if (isWarmingUp()) {
            moveTo(window, window.latency(), isKnown() ? 0.3 : 1);
        } else if (isClearlyBelow(window, 0.8 * cost)) {
            // It was taken during a passing queue.
            moveTo(window, window.cost(), 0.2);
        } else {
            moveTo(window, window.cost(), Math.min(0.3, (double) duration / FOLLOWS_OVER));
        }
        age += Math.min((double) duration, WARM_UP / 3);
    }

    /** By how many standard errors, its own included, a probe differs from it. */
    double distanceTo(Samples probe) {
        return Math.abs(Math.log(probe.cost() / cost)) / Math.hypot(error, errorOf(probe));
    }

    /** Takes in a probe, by as much as its precision deserves beside that of the baseline. */
    void refine(Samples probe) {
        double own = error * error + DRIFT * DRIFT;
        double weight = own / (own + errorOf(probe) * errorOf(probe));
        moveTo(probe, probe.cost(), weight);
        error = Math.sqrt(own * (1 - weight));
    }

    void replace(Samples window) {
        double expected = varianceAt(window);
        error = errorOf(window);
        // A window is taken for being far out, so chance has had a part in that.
        moveTo(window, window.cost() * (window.cost() < cost ? 1 + error : 1), 1);
        variance = Math.max(variance, expected);
        age = WARM_UP;
    }

    /** By the usual spread, so that a sample which happens to lack slow calls is not trusted the more for it. */
    private double errorOf(Samples window) {
        double scale = isKnown() ? window.latency() / cost : 0;
        return window.error(variance * scale * scale);
    }

    private double varianceAt(Samples window) {
        double scale = isKnown() ? Math.min(1, window.cost() / cost) : 0;
        return variance * scale * scale;
    }

    private void moveTo(Samples window, double measured, double weight) {
        cost += weight * (measured - cost);
        variance += weight * (window.variance() - variance);
        span += weight * (window.span() - span);
    }
}
