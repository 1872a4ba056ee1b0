package dev.fusebox.internal.adaptive;

import org.jspecify.annotations.Nullable;

/** The number itself, within its bounds, and its last move. A move allocates nothing. Not thread-safe. */
final class Limit {
    private final Samples evidence = new Samples();
    private int min;
    private int max;

    /** With a fraction, so that small steps add up. */
    private double value;

    private LimitChange.@Nullable Cause cause;
    private int from;
    private int to;
    private long at;
    private double baseline;

    Limit(int min, int max) {
        this.min = min;
        this.max = max;
        this.value = max;
    }

    /** One that was at its maximum goes to the new one. */
    void bound(int newMin, int newMax) {
        value = isAtMax() ? newMax : value;
        min = newMin;
        max = newMax;
        value = within(value);
    }

    double value() {
        return value;
    }

    int rounded(double wanted) {
        return (int) Math.round(within(wanted));
    }

    boolean isAtMax() {
        return value >= max;
    }

    boolean allowsLessThan(double level) {
        return rounded(level) > min;
    }

    void move(double wanted, LimitChange.Cause why, Samples window, Baseline against, long now) {
        int before = rounded(value);
        value = within(wanted);
        if (rounded(value) != before) {
            cause = why;
            from = before;
            to = rounded(value);
            at = now;
            baseline = against.cost();
            evidence.clear();
            evidence.add(window);
        }
    }

    @Nullable
    LimitChange lastChange() {
        double latency = evidence.successes() == 0 ? 0 : evidence.latency();
        return cause == null
                ? null
                : new LimitChange(cause, from, to, at, evidence.successes(), evidence.overloads(), latency, baseline);
    }

    private double within(double wanted) {
        return Math.max(min, Math.min(max, wanted));
    }
}
