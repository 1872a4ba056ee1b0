package dev.fusebox.controlplane.tuning.replay;

import static dev.fusebox.controlplane.reporting.traffic.SimulatedFleet.CIRCUIT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.Policy;
import dev.fusebox.controlplane.reporting.traffic.MergedReports;
import dev.fusebox.controlplane.reporting.traffic.SimulatedFleet;
import dev.fusebox.internal.policy.PolicySet;
import dev.fusebox.internal.policy.ResolvedPolicy.Sourced;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.internal.traffic.Counter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.logging.Logger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Records calls under one random breaker, replays another, and then runs that one on the very same calls. */
class ReplayAccuracyTest {
    private static final int SEEDS = Integer.getInteger("seeds", 20);
    private static final int FIRST_SEED = Integer.getInteger("firstSeed", 0);
    private static final Logger ENGINE_LOG = Logger.getLogger("dev.fusebox");

    @BeforeAll
    static void silenceThousandsOfTransitions() {
        ENGINE_LOG.setFilter(line -> false);
    }

    @AfterAll
    static void logAgain() {
        ENGINE_LOG.setFilter(null);
    }

    enum Scenario {
        STEADY,
        BURSTS,
        OUTAGE,
        ONE_BAD_INSTANCE;

        SimulatedFleet.Odds odds(SplittableRandom random) {
            double usual = random.nextDouble(0.005, this == STEADY ? 0.15 : 0.04);
            double bad = random.nextDouble(0.8, 1);
            double start = random.nextDouble(200, 400);
            double end = start + random.nextDouble(90, 300);
            double every = random.nextDouble(120, 240);
            double burst = random.nextDouble(3, 15);
            return switch (this) {
                case STEADY -> (instance, second) -> usual;
                case BURSTS -> (instance, second) -> (second + start) % every < burst ? bad : usual;
                case OUTAGE -> (instance, second) -> second > start && second < end ? bad : usual;
                case ONE_BAD_INSTANCE ->
                    (instance, second) -> instance == 0 && second > start && second < end ? bad : usual;
            };
        }
    }

    @ParameterizedTest
    @EnumSource
    void theTruthIsInsideTheRangeNineTimesOfTenAndNoOutageIsMissed(Scenario scenario) {
        int inside = 0;
        int failuresInside = 0;
        int unanswered = 0;
        int missed = 0;
        List<Double> tripWidths = new ArrayList<>();
        List<Double> rejectionWidths = new ArrayList<>();
        for (int seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            SimulatedFleet fleet = new SimulatedFleet(
                    random.nextInt(2, 7), 900, random.nextDouble(3, 12), false, scenario.odds(random));
            Policy live = policy(random);
            Policy draft = policy(random);
            Replay.Estimate estimate = replay(draft, live, fleet.run(live, seed, seed % 2 == 0 ? 5 : 60))
                    .estimate();
            if (estimate == null) {
                unanswered++;
                continue;
            }
            List<MergedReports> truth = fleet.run(draft, seed, 60);
            long trips = total(truth, Counter.TRIPS);
            long rejections = total(truth, Counter.REJECTED_OPEN);

            inside += holds(estimate.trips(), trips) && holds(estimate.rejections(), rejections) ? 1 : 0;
            failuresInside += holds(estimate.failures(), total(truth, Counter.FAILURES)) ? 1 : 0;
            if (trips > 0) {
                tripWidths.add((estimate.trips().high() - estimate.trips().low()) / (double) trips);
                rejectionWidths.add(
                        (estimate.rejections().high() - estimate.rejections().low())
                                / Math.max(1.0, (double) rejections));
            }
            boolean outage = scenario == Scenario.OUTAGE || scenario == Scenario.ONE_BAD_INSTANCE;
            missed += outage && estimate.worstInstance().isEmpty() ? 1 : 0;
        }

        System.out.printf(
                "%s: %d of %d inside, and %d for the failures; %d unanswered; %d outages missed; median width %.0f%% of the trips, %.0f%% of the rejections%n",
                scenario,
                inside,
                SEEDS - unanswered,
                failuresInside,
                unanswered,
                missed,
                100 * median(tripWidths),
                100 * median(rejectionWidths));
        assertThat(unanswered).isLessThanOrEqualTo(SEEDS / 10);
        assertThat(10 * inside).isGreaterThanOrEqualTo(9 * (SEEDS - unanswered));
        assertThat(10 * failuresInside).isGreaterThanOrEqualTo(9 * (SEEDS - unanswered));
        assertThat(missed).isZero();
    }

    @Test
    void aHistoryThatIsShortSparseOrMostlyRejectedGivesNoAnswer() {
        Policy policy = policy(new SplittableRandom(1));
        List<MergedReports> brief = new SimulatedFleet(1, 20, 10, false, (instance, second) -> 0).run(policy, 1, 5);
        List<MergedReports> hidden = new SimulatedFleet(1, 600, 10, false, (instance, second) -> 1).run(policy, 1, 5);
        List<MergedReports> sparse =
                new SimulatedFleet(20, 1800, 0.02, false, (instance, second) -> 0).run(policy, 1, 60);

        assertThat(replay(policy, policy, sparse).summary()).contains("so rare");
        assertThat(replay(policy, policy, brief).summary()).contains("less than a minute");
        assertThat(replay(policy, policy, hidden).summary()).contains("nobody knows how they would have ended");
        assertThat(replay(policy, policy, hidden).estimate()).isNull();
    }

    private static Replay replay(Policy draft, Policy live, List<MergedReports> rows) {
        return Replayer.of(CIRCUIT, breakerOf(draft), Optional.of(breakerOf(live)), Optional.empty(), rows);
    }

    private static Sourced<BreakerPolicy> breakerOf(Policy policy) {
        return new PolicySet(CIRCUIT.service(), List.of(new VersionedPolicy(policy, 1)))
                .resolve(CIRCUIT.endpoint())
                .breaker();
    }

    private static Policy policy(SplittableRandom random) {
        BreakerPolicy breaker = BreakerPolicy.builder()
                .windowCalls(List.of(10, 20, 50).get(random.nextInt(3)))
                .failureRatePercent(random.nextInt(3, 7) * 10)
                .openFor(Duration.ofSeconds(random.nextInt(1, 7) * 5L))
                .build();
        return Policy.builder("payments", "payments/*").breaker(breaker).build();
    }

    private static boolean holds(Replay.Range range, long truth) {
        return range.low() <= truth && truth <= range.high();
    }

    private static long total(List<MergedReports> rows, Counter counter) {
        return rows.stream().mapToLong(row -> row.traffic().count(counter)).sum();
    }

    private static double median(List<Double> values) {
        return values.stream().sorted().skip(values.size() / 2).findFirst().orElse(0.0);
    }
}
