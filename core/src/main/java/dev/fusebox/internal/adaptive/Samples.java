package dev.fusebox.internal.adaptive;

/** Attempts, added up. Times are in nanoseconds. One thread at a time may write it. */
public sealed class Samples extends Padding permits PermitSamples {
    /**
     * One timeout or 429 among this many successes doubles the cost. So a tenth of them is enough for a cut, and the odd one is not.
     */
    private static final double SUCCESSES_PER_OVERLOAD = 5;

    private long successes;
    private double nanos;
    private double squares;
    private long overloads;
    private double overloadNanos;

    public void succeeded(long took) {
        successes++;
        nanos += (double) took;
        squares += (double) took * (double) took;
    }

    void overloaded(long took) {
        overloads++;
        overloadNanos += (double) took;
    }

    public void add(Samples other) {
        successes += other.successes;
        nanos += other.nanos;
        squares += other.squares;
        overloads += other.overloads;
        overloadNanos += other.overloadNanos;
    }

    public void clear() {
        successes = 0;
        nanos = 0;
        squares = 0;
        overloads = 0;
        overloadNanos = 0;
    }

    long successes() {
        return successes;
    }

    long overloads() {
        return overloads;
    }

    /** The mean of the successes. The median would not do: only the mean ties latency to throughput and concurrency. */
    double latency() {
        return Math.max(1, nanos / (double) Math.max(1, successes));
    }

    double overloadLatency() {
        return overloadNanos / (double) Math.max(1, overloads);
    }

    double variance() {
        return Math.max(0, squares / (double) Math.max(1, successes) - latency() * latency());
    }

    /** The latency of the calls that are running at any moment, which are mostly the slow ones. A change takes this long to show. */
    double span() {
        return squares / Math.max(1, nanos);
    }

    /** The latency, raised for the timeouts and 429s. */
    double cost() {
        return latency() * (1 + SUCCESSES_PER_OVERLOAD * (double) overloads / (double) Math.max(1, successes));
    }

    /** The standard error of the cost, as a share of it. A few calls may have missed a slow tail, so the usual variance is a floor. */
    double error(double usualVariance) {
        double ofLatency =
                Math.max(variance(), usualVariance) / (double) Math.max(1, successes) / (latency() * latency());
        double weighted = SUCCESSES_PER_OVERLOAD * (double) overloads;
        double all = Math.max(1, (double) successes + weighted);
        return Math.sqrt(ofLatency + SUCCESSES_PER_OVERLOAD * weighted / (all * all));
    }

    boolean isLedByOverloads() {
        return overloads >= 5 && overloads * 10 >= successes;
    }

    /** How many attempts ran at once, on average, if these ended in this time. */
    double concurrency(long duration) {
        return (nanos + overloadNanos) / (double) duration;
    }
}
