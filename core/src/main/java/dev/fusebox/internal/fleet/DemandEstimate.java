package dev.fusebox.internal.fleet;

/**
 * Estimates the rate of calls. It averages over a few seconds, so that chance does not move the shares, but over only as long as the
 * rate has been steady, so that a real change moves them at once. Not thread-safe.
 */
final class DemandEstimate {
    private static final long SAMPLE_MILLIS = 100;
    private static final int[] SAMPLES_BACK = {3, 6, 12, 24, 48};
    private static final int SAMPLES = 49;

    /** How many standard deviations from the average make a change real. */
    private static final double CHANGE = 2.5;

    private final long[] times = new long[SAMPLES];
    private final long[] totals = new long[SAMPLES];
    private long taken;

    void add(long millis, long callsSoFar) {
        if (taken == 0 || millis - times[back(0)] >= SAMPLE_MILLIS * 9 / 10) {
            taken++;
            times[back(0)] = millis;
            totals[back(0)] = callsSoFar;
        }
    }

    double perMillisecond() {
        double steady = rate(SAMPLES_BACK[0]);
        for (int longer = 1; longer < SAMPLES_BACK.length; longer++) {
            double rate = rate(SAMPLES_BACK[longer]);
            for (int shorter = 0; shorter < longer; shorter++) {
                double expected = rate * (double) millis(SAMPLES_BACK[shorter]);
                if (Math.abs((double) calls(SAMPLES_BACK[shorter]) - expected) > CHANGE * Math.sqrt(expected) + 1) {
                    return steady;
                }
            }
            steady = rate;
        }
        return steady;
    }

    private double rate(int samples) {
        return (double) calls(samples) / (double) Math.max(millis(samples), SAMPLES_BACK[0] * SAMPLE_MILLIS);
    }

    private long calls(int samples) {
        return Math.max(0, totals[back(0)] - totals[back(samples)]);
    }

    private long millis(int samples) {
        return times[back(0)] - times[back(samples)];
    }

    private int back(int samples) {
        return (int) (Math.max(0, taken - 1 - samples) % SAMPLES);
    }
}
