package dev.fusebox.controlplane.tuning.advice;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.DecisionScope;
import dev.fusebox.RetryPolicy;
import dev.fusebox.controlplane.reporting.traffic.CallSlice;
import dev.fusebox.controlplane.reporting.traffic.FailureRun;
import dev.fusebox.internal.policy.ResolvedPolicy.Sourced;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * How many calls reach one instance's breaker, or the window that the instances pool, as far as the merged reports tell.
 *
 * @param slices oldest first, and never empty
 * @param instances those that are known to share the calls
 * @param pooled whether all their calls go into one window
 * @param outcomesPerCall more than one if the breaker counts attempts
 * @param failing whether these calls failed and opened no breaker, which bears out what their average says
 */
record InstanceLoad(List<CallSlice> slices, int instances, boolean pooled, double outcomesPerCall, boolean failing) {
    private static final int FEWEST_CALLS = 3;
    private static final double NEARLY_ALL = 0.8;

    /** An outage that is going on is judged by itself, since the calls may have been many more before it. */
    static Optional<InstanceLoad> of(CheckedBreaker subject, BreakerPolicy breaker) {
        Optional<List<CallSlice>> outage =
                subject.failuresThatShouldOpen(breaker).map(FailureRun::slices).filter(InstanceLoad::isEnough);
        List<CallSlice> slices = outage.orElse(subject.latest());
        if (!isEnough(slices)) {
            return Optional.empty();
        }
        long named = slices.stream()
                .flatMap(slice -> slice.someInstances().stream())
                .distinct()
                .count();
        int atOnce = slices.stream().mapToInt(CallSlice::instances).max().orElseThrow();
        long onAverage = Math.round((double) CallSlice.sum(slices, CallSlice::instanceMillis) / 1000 / seconds(slices));
        long seen = Math.max(Math.max(named, atOnce), onAverage);
        int all = subject.circuit().instances().total();
        // An instance sends no report for a time without calls, so a few are always missed.
        int instances = (double) seen >= NEARLY_ALL * all ? all : (int) seen;

        Sourced<RetryPolicy> retry = subject.resolved().retry();
        double outcomesPerCall = 1;
        if (retry != null
                && breaker.counts() == BreakerPolicy.Counts.ATTEMPTS
                && slices.stream().anyMatch(CallSlice::idempotent)) {
            outcomesPerCall = outage.isPresent()
                    ? 1 + CallSlice.sum(slices, CallSlice::retries) / calls(slices)
                    : retry.section().maxAttempts();
        }
        boolean pooled = breaker.scope() == DecisionScope.FLEET && instances > 1;
        return Optional.of(
                new InstanceLoad(slices, Math.max(1, instances), pooled, outcomesPerCall, outage.isPresent()));
    }

    /** The same calls, as scope: fleet would judge them. */
    InstanceLoad asPooled() {
        return new InstanceLoad(slices, instances, true, outcomesPerCall, failing);
    }

    /** Between the calls of one window, on average. */
    double gapSeconds() {
        return seconds(slices) * windows() / calls(slices);
    }

    /** The most outcomes that a time window can hold. */
    long mostWithin(Duration window) {
        double seconds = (double) window.toSeconds();
        double most = seconds
                * feeders()
                * slices.stream().mapToDouble(CallSlice::highestRate).max().orElseThrow();
        if (seconds(slices) >= 2 * seconds) {
            most = Math.min(most, mostOfAllWithin(window) / sharers());
        }
        if (failing) {
            most = Math.min(most, seconds / gapSeconds());
        }
        return Math.round(outcomesPerCall * Math.max(most, burst(slices)));
    }

    /** Whether a count window is always emptied before it holds so many outcomes. */
    boolean isEmptiedBefore(int outcomes, Duration idle) {
        double longestGap = (failing ? 1 : 2) * (idle.toMillis() / 1000.0);
        int pauses = 0;
        int start = 0;
        for (int end = 1; end <= slices.size(); end++) {
            boolean last = end == slices.size();
            if (last || pauseBefore(end).compareTo(idle) >= 0) {
                List<CallSlice> unbroken = slices.subList(start, end);
                double calls = calls(unbroken) / sharers();
                double most = Math.max(burst(unbroken), seconds(unbroken) / calls < longestGap ? calls : 0);
                if (Math.round(outcomesPerCall * most) >= outcomes) {
                    return false;
                }
                pauses += last ? 0 : 1;
                start = end;
            }
        }
        return pauses >= 2 || seconds(slices) * sharers() / calls(slices) >= longestGap;
    }

    static double seconds(List<CallSlice> slices) {
        Duration span = Duration.between(
                slices.get(0).since(), slices.get(slices.size() - 1).until());
        return span.toMillis() / 1000.0;
    }

    /** Until an outage has shown otherwise, the busiest instance is taken to make twice its share. */
    private double sharers() {
        return failing ? windows() : Math.max(1, windows() / 2.0);
    }

    private int windows() {
        return pooled ? 1 : instances;
    }

    /** The instances whose calls go into one window. */
    private int feeders() {
        return pooled ? instances : 1;
    }

    private Duration pauseBefore(int index) {
        return Duration.between(slices.get(index - 1).until(), slices.get(index).since());
    }

    private double mostOfAllWithin(Duration window) {
        double most = 0;
        int start = 0;
        for (int end = 0; end < slices.size(); end++) {
            Instant from = slices.get(end).since().minus(window);
            while (slices.get(start).until().isBefore(from)) {
                start++;
            }
            most = Math.max(most, calls(slices.subList(start, end + 1)));
        }
        return most;
    }

    /** The calls of one report may all have come at once. */
    private double burst(List<CallSlice> slices) {
        return slices.stream()
                .mapToDouble(slice -> Math.min(
                        (double) slice.withinRateLimit(),
                        feeders() * slice.highestRate() * (double) slice.reportMillis() / 1000))
                .max()
                .orElseThrow();
    }

    private static double calls(List<CallSlice> slices) {
        return (double) CallSlice.sum(slices, CallSlice::withinRateLimit);
    }

    private static boolean isEnough(List<CallSlice> slices) {
        return calls(slices) >= FEWEST_CALLS && seconds(slices) >= (double) CheckedCircuit.ENOUGH.toSeconds();
    }
}
