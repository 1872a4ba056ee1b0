package dev.fusebox.controlplane.tuning.replay;

import dev.fusebox.controlplane.reporting.traffic.BaselineTraffic;
import dev.fusebox.controlplane.reporting.traffic.BreakerOutcomes;
import dev.fusebox.internal.traffic.Counter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/**
 * When, how badly and for whom calls went wrong in one way: by failing, or by being slow. What is within chance of the usual
 * share is taken to be that share. Each stretch beyond it is an episode, whose edges are placed by how many calls it accounts for.
 */
final class FailurePeriods {
    private static final double SURPRISING = 3.5;
    private static final double SLACK = 1.35;
    private static final double UNLIKELY = 0.002;

    private static final int ALL = Integer.MAX_VALUE;

    /** Within a step, from and to are shares of its length. Of the calls of so many instances, this share went wrong. */
    record Spell(double from, double to, double share, int affected) {}

    private final List<ReplayStep> steps;
    private final ToDoubleFunction<BreakerOutcomes> bad;
    private final double usual;

    /** Whether the counts of the worst report, and of the live breaker's trials, tell of this way. */
    private final boolean failures;

    /** Whether the live breaker tripped too often for chance, so that each trip is a sign of trouble. */
    private final boolean tripsTell;

    FailurePeriods(
            List<ReplayStep> steps,
            BreakerOutcomes healthy,
            ToDoubleFunction<BreakerOutcomes> bad,
            boolean failures,
            boolean tripsTell) {
        this.tripsTell = tripsTell;
        this.steps = steps;
        this.bad = bad;
        this.usual = bad.applyAsDouble(healthy) / Math.max(1, healthy.judged());
        this.failures = failures;
    }

    double usual() {
        return usual;
    }

    /** By the index of the step. */
    Map<Integer, Spell> under(ReplayScenario guess) {
        Map<Integer, Spell> spells = new HashMap<>();
        int first = 0;
        while (first < steps.size()) {
            if (!begins(first)) {
                first++;
                continue;
            }
            int last = first;
            int next = first + 1;
            while (next < steps.size() && (goesOn(next) || isHidden(next))) {
                last = goesOn(next) ? next : last;
                next++;
            }
            place(first, last, Math.min(next, steps.size() - 1), guess, spells);
            first = next;
        }
        return spells;
    }

    private boolean begins(int index) {
        boolean tripped = failures && steps.get(index).count(Counter.TRIPS) > 0;
        return surprise(index) > SURPRISING || (tripped && (tripsTell || trialsTell(index)));
    }

    /** A live breaker that opens at once hides a trouble, but then fails more trials in a row than chance would. */
    private boolean trialsTell(int first) {
        double chance = 1;
        for (int index = first;
                index < steps.size() && (index == first || isHidden(index) || failedTrials(index));
                index++) {
            ReplayStep step = steps.get(index);
            chance *= Math.pow(
                    usual, (double) Math.max(0, step.count(Counter.REOPENINGS) - step.count(Counter.RECOVERIES)));
        }
        return chance < UNLIKELY;
    }

    private boolean goesOn(int index) {
        return surprise(index) > SURPRISING || failedTrials(index);
    }

    private boolean failedTrials(int index) {
        return index < steps.size()
                && steps.get(index).count(Counter.REOPENINGS) > 0
                && steps.get(index).count(Counter.REOPENINGS)
                        >= steps.get(index).count(Counter.RECOVERIES);
    }

    private boolean isHidden(int index) {
        return steps.get(index).hidden() > 0 && steps.get(index).count(Counter.RECOVERIES) == 0;
    }

    private double surprise(int index) {
        BreakerOutcomes outcomes = steps.get(index).outcomes();
        return BaselineTraffic.surprise(bad.applyAsDouble(outcomes), outcomes.judged(), usual);
    }

    private double excess(ReplayStep step) {
        return Math.max(
                0, bad.applyAsDouble(step.outcomes()) - usual * step.outcomes().judged());
    }

    /** The last is the last step with any sign of the trouble, and the tail the last in which it can have been hidden. */
    private void place(int first, int last, int tail, ReplayScenario guess, Map<Integer, Spell> spells) {
        List<ReplayStep> episode = steps.subList(first, last + 1);
        List<ReplayStep> inner = episode.size() > 2 ? episode.subList(1, episode.size() - 1) : List.of();
        int affected = affected(episode, inner, guess);
        double share = Math.max(usual + 0.01, share(episode, inner, affected, guess));
        ToDoubleFunction<ReplayStep> reach = step -> Math.max(1, step.callsOf(affected));
        ToDoubleFunction<ReplayStep> seen = step -> excess(step) / (share - usual);

        ReplayStep opening = steps.get(first);
        double from = Math.max(0, 1 - (seen.applyAsDouble(opening) + opening.hidden()) / reach.applyAsDouble(opening));
        for (int index = first; index < last; index++) {
            ReplayStep step = steps.get(index);
            double known = reach.applyAsDouble(step) - step.hidden();
            boolean measured = index > first && speakForAll(known, step.hidden(), affected);
            spells.put(
                    index, new Spell(from, 1, measured ? Math.min(1, usual + excess(step) / known) : share, affected));
            from = 0;
        }
        double hidden = sum(steps.subList(last, tail + 1), ReplayStep::hidden);
        double left = seen.applyAsDouble(steps.get(last)) + guess.lasting() * hidden;
        for (int index = last; index <= tail && left > 0; index++) {
            double calls = reach.applyAsDouble(steps.get(index));
            double to = Math.min(1, from + left / calls);
            spells.put(index, new Spell(from, to, share, affected));
            left -= to < 1 ? left : (to - from) * calls;
            from = 0;
        }
    }

    /** If trials kept failing while the calls that ran were well, the trouble was with the instances whose breakers were open. */
    private int affected(List<ReplayStep> episode, List<ReplayStep> inner, ReplayScenario guess) {
        if (isAlone(episode, guess)) {
            return 1;
        }
        double calls = sum(inner, ReplayStep::calls);
        double hidden = sum(inner, ReplayStep::hidden);
        double ranBadly = usual + sum(inner, this::excess) / Math.max(1, calls - hidden);
        double failedTrials = sum(episode, step -> step.count(Counter.REOPENINGS));
        int open = (int) Math.max(1, Math.round(episode.get(0).instances() * hidden / Math.max(1, calls)));
        boolean confined = failures && hidden > 0 && ranBadly < 0.25 && Math.pow(ranBadly, failedTrials) < 5 * UNLIKELY;
        return confined && open < episode.get(0).instances() ? open : ALL;
    }

    /** One instance must have been the worst nearly throughout, and have made calls enough to account for it all. */
    private boolean isAlone(List<ReplayStep> episode, ReplayScenario guess) {
        boolean fits = episode.stream()
                .allMatch(step -> step.instances() > 1
                        && excess(step) + step.hidden() <= SLACK * step.calls() / step.instances());
        long same = episode.stream()
                .collect(Collectors.groupingBy(step -> step.merged().worst().instance(), Collectors.counting()))
                .values()
                .stream()
                .max(Long::compare)
                .orElse(0L);
        if (!failures) {
            return fits && guess.alone();
        }
        return fits && same >= 0.75 * episode.size() && (episode.size() > 3 || guess.alone());
    }

    /** The share of the affected calls that went wrong. */
    private double share(List<ReplayStep> episode, List<ReplayStep> inner, int affected, ReplayScenario guess) {
        boolean alone = affected != ALL;
        double hidden = sum(episode, ReplayStep::hidden);
        double known = sum(inner, step -> step.callsOf(affected) - step.hidden());
        if (speakForAll(known, alone ? hidden : sum(inner, ReplayStep::hidden), affected)) {
            return Math.min(1, usual + sum(inner, this::excess) / known);
        }
        double least = episode.stream().mapToDouble(this::leastShare).max().orElse(0);
        if (hidden > 0) {
            // Recoveries at the edges may be those of the trouble's end.
            double failed = sum(episode, step -> step.count(Counter.REOPENINGS));
            double trials = failed + sum(inner, step -> step.count(Counter.RECOVERIES));
            double likely = (failed + 1) / (trials + 1.2);
            double doubt = 1 / Math.sqrt(trials + 2);
            double lowest = Math.max(least, likely - doubt);
            double highest = Math.min(1, Math.max(lowest, likely) + 1.5 * doubt);
            return lowest + Math.sqrt(guess.sharpness()) * (highest - lowest);
        }
        // A report shows what is spread over it, but hides how sharp a trouble was that is shorter than itself.
        ReplayStep first = episode.get(0);
        double reports =
                sum(episode, this::excess) / Math.max(1, first.worstFailures()) / (alone ? 1 : first.instances());
        return failures && reports > 2.5 ? least : least + guess.sharpness() * (1 - least);
    }

    /** A few calls beside many hidden ones may all be from before the trouble. */
    private static boolean speakForAll(double known, double hidden, int affected) {
        return known >= 20 && (affected == ALL ? hidden < 8 * known : hidden == 0);
    }

    /** The worst report is the worst of many, so it is taken a standard deviation down. */
    private double leastShare(ReplayStep step) {
        double even = bad.applyAsDouble(step.outcomes()) / (step.outcomes().judged() + 3);
        if (!failures || step.worstCalls() < 5) {
            return even;
        }
        double worst = step.worstFailures() / (step.worstCalls() + 1);
        return Math.max(even, worst - Math.sqrt(worst * (1 - worst) / step.worstCalls()));
    }

    private static double sum(List<ReplayStep> some, ToDoubleFunction<ReplayStep> measure) {
        return some.stream().mapToDouble(measure).sum();
    }
}
