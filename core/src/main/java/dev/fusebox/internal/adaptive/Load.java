package dev.fusebox.internal.adaptive;

/** The calls of the last few windows. Not thread-safe. */
final class Load {
    private double throughput;
    private double concurrency;

    /** With a weight of 1, it forgets the earlier windows. */
    void add(Samples window, long duration, double limit, double weight) {
        double taken = throughput == 0 ? 1 : weight;
        throughput += taken * ((double) window.successes() / (double) duration - throughput);
        concurrency += taken * (Math.min(limit, window.concurrency(duration)) - concurrency);
    }

    /** Successes a nanosecond. */
    double throughput() {
        return throughput;
    }

    double concurrency() {
        return concurrency;
    }
}
