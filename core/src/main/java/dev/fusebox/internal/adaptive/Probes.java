package dev.fusebox.internal.adaptive;

import dev.fusebox.internal.adaptive.LimitChange.Cause;

/**
 * Lowers the limit for a moment, to measure the baseline while there is a queue.
 *
 * <p>One caller among twenty cannot empty a queue, and would take the others' queue for the baseline. So probes go by the time of day,
 * and all the callers of a dependency make theirs together without talking. A caller that holds nothing back only listens, and so
 * learns of an overload that began before it came. Lengths are powers of two, so that callers who disagree on one still meet.
 * Times are in nanoseconds. Not thread-safe.
 */
final class Probes {
    private static final long SHORTEST = 1_000_000_000;
    private static final double SPANS_IN_ONE = 4;
    private static final int LENGTHS_APART = 16;

    private enum Kind {
        NONE,
        LISTENING,
        SCHEDULED,
        /** It goes lower for as long as the cost falls. */
        DEEPER
    }

    private final Limit limit;
    private final Baseline baseline;
    private Kind kind = Kind.NONE;
    private long length = SHORTEST;
    private long lastNumber = Long.MIN_VALUE;
    private long measuredFrom;
    private long ends;
    private double level;

    private double throughput;
    private boolean foundLower;
    private boolean foundHigher;
    private boolean scheduled;
    private boolean everMade;
    private boolean doubted;
    private boolean lastWasHigh;

    Probes(Limit limit, Baseline baseline) {
        this.limit = limit;
        this.baseline = baseline;
    }

    boolean isRunning() {
        return kind != Kind.NONE;
    }

    boolean isListening() {
        return kind == Kind.LISTENING;
    }

    boolean wereEverMade() {
        return everMade;
    }

    double level() {
        return kind == Kind.SCHEDULED || kind == Kind.DEEPER ? level : Double.MAX_VALUE;
    }

    long measuredFrom() {
        return measuredFrom;
    }

    /** The baseline was taken while others may have kept a queue, so the next probe is made whether or not calls are held back. */
    void doubtBaseline() {
        doubted = true;
    }

    boolean foundQueue() {
        return foundLower;
    }

    boolean doubtsBaseline() {
        return doubted;
    }

    void stop() {
        kind = Kind.NONE;
    }

    /** Starts the scheduled probe if it is due. It measures from a quarter of the way in, which allows for clocks that differ a little. */
    boolean startIfDue(Load load, boolean holdingBack, long now, long timeOfDay) {
        if (limit.isAtMax() && !doubted) {
            fitLength();
        }
        long late = Math.floorMod(timeOfDay, LENGTHS_APART * length);
        long number = timeOfDay - late;
        if (late > length / 3 || number == lastNumber || !baseline.isKnown()) {
            return false;
        }
        lastNumber = number;
        measuredFrom = now - late + Math.max(length / 4, Math.min(length / 2, (long) (2 * baseline.span())));
        ends = now - late + length * 9 / 10;
        start(
                holdingBack || doubted ? Kind.SCHEDULED : Kind.LISTENING,
                load,
                (doubted && holdingBack ? 3 : 1.35) * Baseline.target(load.concurrency()));
        return true;
    }

    /** For a bulkhead that may have begun in an overload, so that its baseline has a queue in it. */
    void startFirst(Load load, Samples window) {
        baseline.replace(window);
        doubted = true;
        start(Kind.DEEPER, load, window.isLedByOverloads() ? 8 : 2);
    }

    Next judge(Samples window, long duration, long now) {
        boolean enough = (double) duration >= window.span() && baseline.isPrecise(window);
        if (kind == Kind.DEEPER ? !enough : now - ends < 0) {
            return Next.KEEP;
        }
        boolean measured = window.successes() >= 2;
        boolean atOdds = window.successes() >= 5
                && baseline.distanceTo(window) > (kind == Kind.LISTENING ? 4 : doubted ? 2.5 : 3.5);
        boolean lower = atOdds && window.cost() < 0.8 * baseline.cost();
        if (kind == Kind.LISTENING && !lower) {
            kind = Kind.NONE;
            return Next.RESTART;
        }
        double served = (double) window.successes() / (double) duration;
        if (lower) {
            double fellBy = baseline.cost() / window.cost();
            baseline.replace(window);
            foundLower = true;
            boolean stillBusy = served > 0.7 * throughput;
            throughput = Math.max(throughput, served);
            if (kind != Kind.LISTENING && stillBusy && limit.allowsLessThan(level)) {
                kind = Kind.DEEPER;
                // A cost that fell little is near its floor, and a deep step would only turn calls away.
                level /= fellBy < 1.6 ? 1.4 : 2.5;
                return Next.SETTLE;
            }
        } else if (kind == Kind.SCHEDULED && window.cost() > baseline.cost() && (atOdds || isStarved(window))) {
            baseline.replace(window);
            foundHigher = true;
            limit.move(
                    Math.max(limit.value(), baseline.limitFor(throughput)),
                    Cause.SLOWER_BASELINE,
                    window,
                    baseline,
                    now);
        } else if (measured && (foundLower || scheduled || window.cost() < baseline.cost())) {
            baseline.refine(window);
        }
        return end(window, now);
    }

    /** A baseline that is far too low leaves so few calls that no probe is ever precise enough to correct it. */
    private boolean isStarved(Samples window) {
        return limit.value() < 10
                && window.successes() > 0
                && window.cost() > (lastWasHigh ? 1.25 : 1.5) * baseline.cost();
    }

    private Next end(Samples window, long now) {
        if (foundLower) {
            limit.move(
                    Math.min(limit.value(), (kind == Kind.LISTENING ? 2 : 1) * baseline.limitFor(throughput)),
                    Cause.FASTER_BASELINE,
                    window,
                    baseline,
                    now);
        }

        everMade = true;
        lastWasHigh = window.cost() > 1.25 * baseline.cost();
        long made = length;
        fitLength();
        length = foundLower ? Math.min(made, length) : length;
        doubted = length > made || (foundLower && kind != Kind.LISTENING) || foundHigher || (doubted && !scheduled);
        kind = Kind.NONE;
        return Next.SETTLE;
    }

    private void start(Kind newKind, Load load, double depth) {
        kind = newKind;
        // Just after a cut, the load is still that of before.
        level = Math.min(load.concurrency(), limit.value()) / depth;
        throughput = load.throughput();
        foundLower = false;
        foundHigher = false;
        scheduled = newKind == Kind.SCHEDULED;
    }

    private void fitLength() {
        length = SHORTEST;
        while ((double) length < SPANS_IN_ONE * baseline.span() && length < SHORTEST << 16) {
            length *= 2;
        }
    }
}
