package dev.fusebox.internal.adaptive;

import dev.fusebox.internal.adaptive.LimitChange.Cause;
import java.util.function.IntSupplier;

/**
 * The rules of an adaptive limit. It is shown windows of calls, and told the time. Not thread-safe.
 *
 * <p>The limit rests at its maximum until the cost of calls stays well above the baseline. It is then cut to what carries the same
 * throughput at the baseline. If the cost does not fall, there was no queue: that cost is the new baseline, and the limit goes
 * back. Otherwise the limit is steered to hold the cost at {@link Baseline#target}, and the baseline moves only by {@link Probes}, so
 * it cannot creep up with the queue. Times are in nanoseconds.
 */
final class LimitSearch {
    private static final long SECOND = 1_000_000_000;
    private static final long SHORTEST_WINDOW = SECOND / 10;
    private static final long LONGEST_WINDOW = 30 * SECOND;
    private static final int FEWEST_CALLS = 5;

    /** With fewer calls running, whatever slows the dependency is not this caller, and a cut would only reject at random. */
    private static final double FEWEST_IN_A_QUEUE = 3;

    /** A queue that is gone within this time was a burst. */
    private static final long STANDING = SECOND * 7 / 10;

    /** For so long after a queue was proven, a cut with no effect is put down to other callers who have not cut yet. */
    private static final long QUEUE_REMEMBERED = 6 * SECOND;

    private static final long RELEASED_AFTER = 5 * SECOND;

    final Limit limit;
    final Baseline baseline = new Baseline();
    final Probes probes;

    private final IntSupplier running;
    private final Load load = new Load();

    /** The windows for which the cost has been high, and then those after the cut. */
    private final Samples evidence = new Samples();

    private long highFor;
    private long fullFor;
    private long notFullFor;
    private int windowsWithNoQueue;

    /** Steering goes no lower until the next probe, since a small rise in cost may be no queue at all. */
    private double steadyLimit;

    /** The cost of late, while steering. Only a jump from it is a reason to cut: a slow rise is other callers finding their level. */
    private double steeredCost;

    /** While a cut waits to show its effect, the cost before it and the share of the calls that it left. Otherwise 0. */
    private double costBeforeCut;

    private double leftByCut;
    private boolean cutHadNoEffect;
    private boolean queueSeen;
    private long queueSeenAt;

    LimitSearch(int min, int max, IntSupplier running) {
        this.running = running;
        limit = new Limit(min, max);
        probes = new Probes(limit, baseline);
    }

    int admits() {
        return limit.rounded(Math.min(probes.level(), limit.value()));
    }

    void noAnswer(Samples overloads, long now) {
        limit.move(0, Cause.NO_ANSWER, overloads, baseline, now);
        if (baseline.isWarmingUp()) {
            probes.doubtBaseline();
        }
        steady();
    }

    void release(Samples window, long now) {
        limit.move(Double.MAX_VALUE, Cause.NOT_REACHED, window, baseline, now);
        steady();
    }

    /** Whether a scheduled probe has just begun. One that is growing back has no queue to empty, and only listens. */
    boolean startsProbe(long now, long timeOfDay) {
        boolean holdingBack = limit.isAtMax() ? fullFor >= SECOND : notFullFor < 2 * SECOND && windowsWithNoQueue < 3;
        boolean free = !probes.isRunning()
                && costBeforeCut == 0
                && (holdingBack || probes.doubtsBaseline() || (limit.isAtMax() && highFor == 0));
        return free && probes.startIfDue(load, holdingBack, now, timeOfDay);
    }

    /** @param full whether a call has found the bulkhead full during the window */
    Next judge(Samples window, long duration, boolean full, long now) {
        if (probes.isListening() && isEnough(window, duration) && isHigh(window, load.concurrency())) {
            probes.stop();
        }
        if (probes.isRunning()) {
            Next next = probes.judge(window, duration, now);
            if (next == Next.SETTLE && !probes.isRunning()) {
                double before = steeredCost;
                steady();
                steeredCost = before;
                if (probes.foundQueue()) {
                    sawQueue(now);
                }
            }
            return next;
        }
        if (!isEnough(window, duration)) {
            return Next.KEEP;
        }
        if (costBeforeCut > 0) {
            return checkCut(window, duration, now);
        }
        if (!baseline.isKnown()) {
            baseline.follow(window, duration);
        }
        fullFor = full ? fullFor + duration : 0;
        notFullFor = full ? 0 : notFullFor + duration;
        boolean wasHigh = highFor > 0;
        boolean high = isHigh(window, Math.min(limit.value(), window.concurrency(duration)));
        highFor = high ? highFor + duration : 0;
        load.add(window, duration, limit.value(), high || baseline.isWarmingUp() ? 1 : 0.4);

        if (!wasHigh) {
            evidence.clear();
        }
        evidence.add(window);
        boolean severe = window.isLedByOverloads() || (wasHigh && window.cost() > 2 * highCost(load.concurrency()));
        boolean standing = wasHigh && baseline.isPrecise(evidence) && (highFor >= STANDING || !limit.isAtMax());
        // Latency is known only once a call has ended, so a burst looks worst when it is over.
        if (high
                && (severe || standing)
                && (window.isLedByOverloads() || running.getAsInt() >= 0.9 * load.concurrency())) {
            boolean rising = severe || baseline.isClearlyAbove(window, evidence.cost());
            return baseline.isWarmingUp()
                    ? firstProbe(window)
                    : cut(rising ? window : evidence, load.concurrency(), now);
        }
        if (!limit.isAtMax()) {
            return steer(window, now);
        }
        if (fullFor >= SECOND && !high && !probes.wereEverMade()) {
            return firstProbe(window);
        }
        if (!high && (fullFor < SECOND || baseline.isWarmingUp())) {
            baseline.follow(window, duration);
        }
        return Next.RESTART;
    }

    /** A window may end early only where it decides nothing about the baseline. */
    private boolean isEnough(Samples window, long duration) {
        double shortest = Math.max(
                Math.max(SHORTEST_WINDOW, window.span()), Math.min(baseline.span(), 10 * window.span() + SECOND / 2.0));
        if (window.overloads() > 0 && window.overloadLatency() < window.latency()) {
            // A quota that is counted by the second gives its 429s all at once, at the end of each.
            shortest = Math.max(shortest, SECOND);
        }
        if ((double) duration < shortest
                || window.successes() == 0
                || window.successes() + window.overloads() < FEWEST_CALLS) {
            return false;
        }
        if (duration >= LONGEST_WINDOW || baseline.isPrecise(window) || window.isLedByOverloads()) {
            return true;
        }
        if (costBeforeCut > 0) {
            return window.successes() >= 2 * FEWEST_CALLS && baseline.isClearlyAbove(window, costIfCutWorked());
        }
        return baseline.isKnown()
                && (baseline.isClearlyAbove(window, highCost(limit.value()))
                        || (!limit.isAtMax()
                                && baseline.isClearlyBelow(window, baseline.cost() * Baseline.target(limit.value()))));
    }

    private boolean isHigh(Samples window, double level) {
        boolean mayBeQueue = !baseline.isWarmingUp() && (level >= FEWEST_IN_A_QUEUE || !limit.isAtMax());
        return (mayBeQueue || window.isLedByOverloads()) && window.cost() > highCost(level);
    }

    private double highCost(double level) {
        return Math.max(
                baseline.cost() * Math.max(1.5, 1.2 * Baseline.target(level)), limit.isAtMax() ? 0 : 1.2 * steeredCost);
    }

    private Next steer(Samples window, long now) {
        double before = limit.value();
        if (probes.doubtsBaseline() && baseline.isClearlyBelow(window, 0.7 * baseline.cost())) {
            baseline.replace(window);
        }
        steeredCost += (steeredCost == 0 ? 1 : highFor > 0 ? 0.05 : 0.3) * (window.cost() - steeredCost);
        double ratio = window.cost() / baseline.cost();
        double target = Baseline.target(before);
        if (notFullFor > RELEASED_AFTER && highFor == 0 && ratio <= target) {
            release(window, now);
        } else if (ratio > target) {
            windowsWithNoQueue = 0;
            limit.move(
                    Math.max(
                            Math.min(before, (ratio < 1.45 ? 0.9 : 0.4) * steadyLimit),
                            before * Math.sqrt(target / ratio)),
                    causeOfCut(window),
                    window,
                    baseline,
                    now);
        } else {
            windowsWithNoQueue = ratio < 1 + (target - 1) / 2 ? windowsWithNoQueue + 1 : 0;
            double step = target / Math.max(1, ratio);
            double growth =
                    windowsWithNoQueue < 2 ? Math.sqrt(step) : windowsWithNoQueue < 5 ? step : Math.max(step, 1.6);
            limit.move(before * growth, Cause.NO_QUEUE, window, baseline, now);
        }
        return limit.value() > before * 1.15 && !limit.isAtMax() ? Next.SETTLE : Next.RESTART;
    }

    /** Deep enough to show whether it helps, and no deeper than a dependency that has only become slower can forgive. */
    private Next cut(Samples window, double from, long now) {
        double unqueued = baseline.cost() / window.cost();
        leftByCut = Math.max(0.3, Math.min(0.6, Baseline.target(from * unqueued) * unqueued));
        limit.move(from * leftByCut, causeOfCut(window), window, baseline, now);
        costBeforeCut = window.cost();
        cutHadNoEffect = false;
        return Next.SETTLE;
    }

    private Next checkCut(Samples window, long duration, long now) {
        boolean fell = window.cost() < Math.max(1.15 * costIfCutWorked(), 0.75 * costBeforeCut);
        if (window.cost() < 0.55 * costBeforeCut) {
            sawQueue(now);
        }
        boolean tolerable = window.cost() < 1.1 * baseline.cost() * Baseline.target(limit.value() / leftByCut);
        if (tolerable || (fell && !isHigh(window, limit.value()))) {
            steady();
        } else if ((fell || window.cost() > 1.6 * costBeforeCut) && limit.allowsLessThan(limit.value())) {
            return cut(window, Math.min(limit.value(), window.concurrency(duration)), now);
        } else if (cutHadNoEffect && (!queueSeen || now - queueSeenAt > QUEUE_REMEMBERED)) {
            evidence.add(window);
            baseline.replace(evidence);
            probes.doubtBaseline();
            limit.move(
                    Math.max(limit.value(), 1.2 * baseline.limitFor(load.throughput())),
                    Cause.SLOWER_BASELINE,
                    evidence,
                    baseline,
                    now);
            steady();
            return Next.SETTLE;
        } else {
            cutHadNoEffect = true;
            evidence.clear();
            evidence.add(window);
        }
        return Next.RESTART;
    }

    /** If the cost was all queue, it falls by as much as the cut. */
    private double costIfCutWorked() {
        return Math.max(1.1 * baseline.cost(), 1.05 * leftByCut * costBeforeCut);
    }

    private void sawQueue(long now) {
        queueSeen = true;
        queueSeenAt = now;
    }

    private Next firstProbe(Samples window) {
        probes.startFirst(load, window);
        return Next.SETTLE;
    }

    private void steady() {
        probes.stop();
        costBeforeCut = 0;
        steadyLimit = limit.value();
        steeredCost = 0;
        highFor = 0;
        notFullFor = 0;
        windowsWithNoQueue = 0;
    }

    private static Cause causeOfCut(Samples window) {
        return window.isLedByOverloads() ? Cause.OVERLOAD : Cause.QUEUEING;
    }
}
