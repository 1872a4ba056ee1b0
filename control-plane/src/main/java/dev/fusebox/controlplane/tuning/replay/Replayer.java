package dev.fusebox.controlplane.tuning.replay;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.DecisionScope;
import dev.fusebox.controlplane.platform.api.NumberWording;
import dev.fusebox.controlplane.reporting.traffic.BaselineTraffic;
import dev.fusebox.controlplane.reporting.traffic.BreakerOutcomes;
import dev.fusebox.controlplane.reporting.traffic.CircuitName;
import dev.fusebox.controlplane.reporting.traffic.MergedReports;
import dev.fusebox.internal.policy.ResolvedPolicy.Sourced;
import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.internal.traffic.Traffic;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Replays one circuit's rows many times, each under another {@link ReplayScenario} and with other luck. */
final class Replayer {
    /** For each instance and run or, with scope: fleet, for all the instances together. Of a busier history, only the end is replayed. */
    private static final double MOST_CALLS = 1_000_000;

    private static final int RUNS = 24;
    private static final int CHANCE_RUNS = 8;
    private static final int MOST_SPELLS = 200;
    private static final double MOST_HIDDEN = 0.8;
    private static final Duration SHORTEST = Duration.ofSeconds(45);

    private final Sourced<BreakerPolicy> breaker;
    private final List<ReplayStep> steps;
    private final FailurePeriods failing;
    private final FailurePeriods slow;

    private Replayer(
            Sourced<BreakerPolicy> breaker,
            Optional<Sourced<BreakerPolicy>> live,
            List<ReplayStep> steps,
            BreakerOutcomes healthy) {
        this.breaker = breaker;
        this.steps = steps;
        this.failing = new FailurePeriods(
                steps,
                healthy,
                BreakerOutcomes::failed,
                true,
                live.filter(one -> trippedBeyondChance(one, steps, healthy)).isPresent());
        this.slow = new FailurePeriods(steps, healthy, BreakerOutcomes::slow, false, false);
    }

    /** The rows are oldest first. */
    static Replay of(
            CircuitName circuit,
            Sourced<BreakerPolicy> breaker,
            Optional<Sourced<BreakerPolicy>> live,
            Optional<Duration> timeout,
            List<MergedReports> rows) {
        Function<Traffic, BreakerOutcomes> counting =
                traffic -> BreakerOutcomes.of(traffic, breaker.section(), timeout);
        boolean pooled = isFleet(breaker) || live.filter(Replayer::isFleet).isPresent();
        List<ReplayStep> steps =
                affordable(ReplayStep.of(rows, counting), step -> pooled ? step.calls() : step.callsOf(1));
        Optional<String> obstacle = obstacle(steps, breaker.section());
        if (obstacle.isPresent()) {
            return new Replay(
                    circuit.service(),
                    circuit.endpoint(),
                    "The history cannot support an answer: " + obstacle.get(),
                    null);
        }
        BreakerOutcomes healthy = counting.apply(
                BaselineTraffic.of(steps.stream().map(ReplayStep::merged).toList())
                        .healthy()
                        .traffic());
        Replay.Estimate estimate = new Replayer(breaker, live, steps, healthy).estimate();
        return new Replay(circuit.service(), circuit.endpoint(), summary(estimate), estimate);
    }

    /** Compares the recorded trips with those of today's live breaker on calls that all fail at the usual rate. */
    private static boolean trippedBeyondChance(
            Sourced<BreakerPolicy> live, List<ReplayStep> steps, BreakerOutcomes healthy) {
        Instant origin = steps.get(0).start();
        double usual = healthy.failed() / Math.max(1, healthy.judged());
        double expected = 0;
        for (int run = 0; run < CHANCE_RUNS; run++) {
            CircuitSimulator player = CircuitSimulator.of(live, origin, run);
            for (ReplayStep step : steps) {
                double start = (double) Duration.between(origin, step.start()).toSeconds();
                player.play(new Stretch(
                        start,
                        step.seconds(),
                        step.callsOf(1),
                        step.instances(),
                        step.instances(),
                        rank -> usual,
                        rank -> 0));
            }
            expected += player.trips() / CHANCE_RUNS;
        }
        return steps.stream().mapToLong(step -> step.count(Counter.TRIPS)).sum()
                > 2 * expected + 3 * Math.sqrt(expected);
    }

    private static List<ReplayStep> affordable(List<ReplayStep> steps, ToDoubleFunction<ReplayStep> played) {
        int first = steps.size();
        double calls = 0;
        while (first > 0 && calls + played.applyAsDouble(steps.get(first - 1)) <= MOST_CALLS) {
            first--;
            calls += played.applyAsDouble(steps.get(first));
        }
        return steps.subList(first, steps.size());
    }

    private static Optional<String> obstacle(List<ReplayStep> steps, BreakerPolicy breaker) {
        if (steps.isEmpty()
                || Duration.between(
                                        steps.get(0).merged().since(),
                                        steps.get(steps.size() - 1).merged().until())
                                .compareTo(SHORTEST)
                        < 0) {
            return Optional.of("there is less than a minute of it that can be replayed.");
        }
        double calls = steps.stream().mapToDouble(ReplayStep::calls).sum();
        double hidden = steps.stream().mapToDouble(ReplayStep::hidden).sum();
        if (hidden > MOST_HIDDEN * calls) {
            return Optional.of("the live breaker rejected " + NumberWording.percent(hidden / calls)
                    + " of the calls, and nobody knows how they would have ended.");
        }
        double reports = steps.stream()
                .map(ReplayStep::merged)
                .mapToDouble(row -> row.instanceMillis()
                        / Math.max(1.0, (double) row.worst().intervalMillis()))
                .sum();
        if (calls < 1.5 * reports) {
            return Optional.of("calls are so rare that the reports do not show how many instances share them.");
        }
        if (calls - hidden < 2 * breaker.minimumCalls()) {
            return Optional.of("it has the outcomes of only " + NumberWording.count(Math.round(calls - hidden), "call")
                    + ", and the draft judges no fewer than " + breaker.minimumCalls() + " at a time.");
        }
        return Optional.empty();
    }

    private static String summary(Replay.Estimate estimate) {
        Replay.Range trips = estimate.trips();
        Replay.Range rejections = estimate.rejections();
        Replay.Range failures = estimate.failures();
        return "Over the last " + NumberWording.span(Duration.between(estimate.since(), estimate.until()))
                + " this draft would have opened " + NumberWording.count(trips.likely(), "time")
                + bounds(trips) + ", against " + NumberWording.number(estimate.recordedTrips()) + ", and rejected "
                + (rejections.likely() == 0 ? "no" : "about " + NumberWording.about((double) rejections.likely()))
                + " calls"
                + bounds(rejections) + ", against " + NumberWording.number(estimate.recordedRejections())
                + ". It would have let "
                + (failures.likely() == 0 ? "no" : "about " + NumberWording.about((double) failures.likely()))
                + " calls fail" + bounds(failures) + ", against " + NumberWording.number(estimate.recordedFailures())
                + ".";
    }

    private static String bounds(Replay.Range range) {
        return range.low() == range.high()
                ? ""
                : " (" + NumberWording.number(range.low()) + " to " + NumberWording.number(range.high()) + ")";
    }

    private Replay.Estimate estimate() {
        List<CircuitSimulator> runs = IntStream.range(0, RUNS)
                .mapToObj(this::run)
                .sorted(Comparator.comparingDouble(CircuitSimulator::rejected))
                .toList();
        CircuitSimulator middle = runs.get(RUNS / 2);
        double calls = steps.stream().mapToDouble(ReplayStep::calls).sum();
        double hidden = steps.stream().mapToDouble(ReplayStep::hidden).sum();
        return new Replay.Estimate(
                steps.get(0).merged().since(),
                steps.get(steps.size() - 1).merged().until(),
                steps.stream().mapToLong(step -> step.count(Counter.TRIPS)).sum(),
                Math.round(hidden),
                Math.round(steps.stream()
                        .mapToDouble(step -> step.outcomes().failed())
                        .sum()),
                range(runs, CircuitSimulator::trips, 0.2, 0.7),
                range(runs, CircuitSimulator::rejected, 0.1, 0),
                range(runs, CircuitSimulator::failed, 0.1, 0.7),
                middle.worstSpells().stream().limit(MOST_SPELLS).toList(),
                middle.typicalSpells().stream().limit(MOST_SPELLS).toList(),
                assumptions(hidden / calls));
    }

    private List<String> assumptions(double hiddenShare) {
        List<String> assumptions = new ArrayList<>();
        assumptions.add("Calls are evenly spaced, and outside the troubled stretches "
                + NumberWording.percent(failing.usual()) + " of them fail, each by chance.");
        assumptions.add("The live breaker rejected " + NumberWording.percent(hiddenShare)
                + " of the calls. The runs range from all of those after a trouble failing, to none.");
        if (isFleet(breaker)) {
            assumptions.add(
                    "The history is added up over instances, and over a minute once it is an hour old. So all are taken to make equally many calls, in turn or at random, and a trouble to reach all of them unless the history shows otherwise. One that was confined to a zone may not have opened the fleet.");
            assumptions.add(
                    "The control plane is always reachable, and its verdict opens every instance after 300 ms. Each instance that opens counts as one time, and very quiet ones are undercounted.");
        } else {
            assumptions.add(
                    "The history is added up over instances, and over a minute once it is an hour old. One instance stands for the worst, and one for all the others.");
        }
        assumptions.add(
                "The recorded trips are taken to be those of today's live breaker. Where chance cannot explain them, each is a sign of trouble.");
        assumptions.add(
                "Exceptions count by their exact names. Retries, the rate limit, the bulkhead and overrides are as they were, and a longer timeout rescues no call.");
        return assumptions;
    }

    private static boolean isFleet(Sourced<BreakerPolicy> breaker) {
        return breaker.section().scope() == DecisionScope.FLEET;
    }

    /** The margin is for what no run varies: the spacing of the calls, and the usual rate. Few events also vary by their root. */
    private static Replay.Range range(
            List<CircuitSimulator> runs, ToDoubleFunction<CircuitSimulator> measure, double margin, double roots) {
        double[] sorted = runs.stream().mapToDouble(measure).sorted().toArray();
        return new Replay.Range(
                Math.round(sorted[0] * (1 - margin) - roots * Math.sqrt(Math.max(0, sorted[0] - 1))),
                Math.round(sorted[RUNS / 2]),
                Math.round(sorted[RUNS - 1] * (1 + margin) + roots * Math.sqrt(sorted[RUNS - 1])));
    }

    private CircuitSimulator run(int number) {
        ReplayScenario guess = ReplayScenario.number(number, RUNS);
        Map<Integer, FailurePeriods.Spell> failures = failing.under(guess);
        Map<Integer, FailurePeriods.Spell> slowness = slow.under(guess);
        Instant origin = steps.get(0).start();
        CircuitSimulator run = CircuitSimulator.of(breaker, origin, number);
        for (int index = 0; index < steps.size(); index++) {
            ReplayStep step = steps.get(index);
            Optional<FailurePeriods.Spell> failure = Optional.ofNullable(failures.get(index));
            Optional<FailurePeriods.Spell> delay = Optional.ofNullable(slowness.get(index));
            double[] cuts = DoubleStream.concat(
                            DoubleStream.of(0, 1),
                            Stream.concat(failure.stream(), delay.stream())
                                    .flatMapToDouble(spell -> DoubleStream.of(spell.from(), spell.to())))
                    .sorted()
                    .distinct()
                    .toArray();
            int affected = Stream.concat(failure.stream(), delay.stream())
                    .mapToInt(FailurePeriods.Spell::affected)
                    .min()
                    .orElse(1);
            int worst = affected < step.instances() ? affected : 1;
            for (int cut = 1; cut < cuts.length; cut++) {
                double from = cuts[cut - 1];
                double start = Duration.between(origin, step.start()).toSeconds() + from * step.seconds();
                double seconds = (cuts[cut] - from) * step.seconds();
                double calls = (cuts[cut] - from) * step.calls() / step.instances();
                run.play(new Stretch(
                        start,
                        seconds,
                        calls,
                        step.instances(),
                        worst,
                        rank -> odds(failing, failure, from, rank),
                        rank -> odds(slow, delay, from, rank)));
            }
        }
        return run;
    }

    /** For the instance of this rank, counted from the worst. */
    private static double odds(FailurePeriods troubles, Optional<FailurePeriods.Spell> spell, double at, int rank) {
        return spell.filter(one -> one.from() <= at && at < one.to() && rank <= one.affected())
                .map(FailurePeriods.Spell::share)
                .orElse(troubles.usual());
    }
}
