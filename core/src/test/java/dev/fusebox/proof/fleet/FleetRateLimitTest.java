package dev.fusebox.proof.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.DecisionScope;
import dev.fusebox.RateLimitPolicy;
import dev.fusebox.internal.decider.Instance;
import dev.fusebox.internal.lease.LeaseRequests;
import dev.fusebox.internal.lease.ShareLease;
import dev.fusebox.internal.lease.ShareRequest;
import dev.fusebox.internal.ratelimit.LimitName;
import dev.fusebox.internal.ratelimit.TurnsInUse;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FleetRateLimitTest {

    private static final Duration SECOND = Duration.ofSeconds(1);
    private static final Duration MINUTE = Duration.ofMinutes(1);
    private static final Duration HOUR = Duration.ofHours(1);
    private static final double[] UNEVEN = {60, 40, 25, 15, 10, 8, 5, 2};

    /** More with -Dseeds=1000. */
    static LongStream seeds() {
        return LongStream.range(0, Integer.getInteger("seeds", 5));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void under165WantedNoSecondHoldsMoreThan100AndAtLeast95AreUsed(long seed) {
        SimulatedFleet fleet = fleet(seed, 100, SECOND);
        Arrays.stream(UNEVEN).forEach(rate -> fleet.add().call(rate));
        long since = settle(fleet);

        fleet.time.runFor(30_000);

        assertThat(fleet.busiestSpan(since, SECOND)).isLessThanOrEqualTo(100);
        assertThat(fleet.startedSince(since) / 30.0).isGreaterThanOrEqualTo(95);
        for (int index = 0; index < UNEVEN.length; index++) {
            assertThat(fleet.instances.get(index).startedSince(since) / 30.0)
                    .as("instance %d", index)
                    .isBetween(0.75 * Math.min(20, UNEVEN[index]), 21.5);
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void callsThatComeAtRandomUseTheLimitIfTheyMayWait(long seed) {
        SimulatedFleet fleet = new SimulatedFleet(
                seed,
                policy -> policy.rateLimit(limit(100, SECOND).maxWait(SECOND).build()));
        Arrays.stream(UNEVEN).forEach(rate -> fleet.add().callAtRandom(rate));
        long since = settle(fleet);

        fleet.time.runFor(30_000);

        assertThat(fleet.busiestSpan(since, SECOND)).isLessThanOrEqualTo(100);
        assertThat(fleet.startedSince(since) / 30.0).isGreaterThanOrEqualTo(90);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void whenDemandMovesTheSharesFollowWithinTwoSeconds(long seed) {
        SimulatedFleet fleet = fleet(seed, 100, SECOND);
        SimulatedInstance first = fleet.add().call(165);
        SimulatedInstance second = fleet.add().call(1);
        long since = settle(fleet);

        first.call(1);
        second.call(165);
        fleet.time.runFor(2000);

        assertThat(shareOf(fleet, second)).isGreaterThanOrEqualTo(95);
        long followed = fleet.time.now();
        fleet.time.runFor(3000);
        assertThat(second.startedSince(followed)).isGreaterThanOrEqualTo(3 * 90);
        assertThat(fleet.busiestSpan(since, SECOND)).isLessThanOrEqualTo(100);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void anInstanceThatJoinsAFullFleetHasAShareWithinASecond(long seed) {
        SimulatedFleet fleet = fleet(seed, 100, SECOND);
        fleet.add(4, 50);
        settle(fleet);

        SimulatedInstance newcomer = fleet.add().call(50);
        fleet.time.runFor(1000);

        assertThat(shareOf(fleet, newcomer)).isPositive();
        fleet.time.runFor(2000);
        assertThat(shareOf(fleet, newcomer)).isEqualTo(20);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aFleetThatStaysBelowItsLimitRejectsNothingAsItStartsAndSaysLittle(long seed) {
        SimulatedFleet fleet = fleet(seed, 1000, SECOND);
        for (int index = 0; index < 10; index++) {
            fleet.add().callAtRandom(10);
            fleet.time.runFor(fleet.random.nextInt(500));
        }
        settle(fleet);
        long before = fleet.messages;

        fleet.time.runFor(60_000);

        assertThat(fleet.instances).allMatch(instance -> instance.rejected == 0);
        assertThat(fleet.messages - before)
                .as("a request and a lease each 10 s")
                .isLessThanOrEqualTo(10 * 2 * 7);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aQuietInstanceMakesItsOddCallBesideGreedyOnes(long seed) {
        SimulatedFleet fleet = fleet(seed, 100, SECOND);
        fleet.add(3, 200);
        SimulatedInstance quiet = fleet.add().call(1 / 15.0);

        fleet.time.runFor(90_000);

        assertThat(quiet.started).hasSizeGreaterThanOrEqualTo(5);
        assertThat(quiet.rejected).isZero();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void withTenAMinuteAmongFiftyTheTotalHoldsAndTurnsGoRound(long seed) {
        SimulatedFleet fleet = fleet(seed, 10, MINUTE);
        IntStream.range(0, 50).forEach(index -> fleet.add().guard());
        long since = settle(fleet);
        fleet.instances.forEach(instance -> instance.call(0.5));

        fleet.time.runFor(5.5 * 60_000);
        assertThat(fleet.busiestSpan(since, MINUTE)).isEqualTo(10);
        assertThat(fleet.instances).allMatch(instance -> instance.startedSince(since) >= 1);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void throughAnOutageCallsGoOnAtEvenSharesAndTheLimitHolds(long seed) {
        SimulatedFleet fleet = fleet(seed, 100, SECOND);
        SimulatedInstance busy = fleet.add().call(200);
        List<SimulatedInstance> others = fleet.add(3, 1);
        long since = settle(fleet);

        fleet.stopDecider();
        others.forEach(instance -> instance.call(200));
        fleet.time.runFor(30_000);
        long lapsed = fleet.time.now();
        fleet.time.runFor(10_000);
        assertThat(fleet.instances).allMatch(instance -> instance.startedSince(lapsed) >= 240);

        others.forEach(instance -> instance.call(1));
        fleet.startDecider();
        fleet.time.runFor(3000);
        assertThat(shareOf(fleet, busy)).isGreaterThanOrEqualTo(90);
        assertThat(fleet.busiestSpan(since, SECOND)).isLessThanOrEqualTo(100);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theShareOfADeadInstanceIsKeptFreeUntilItHasDeparted(long seed) {
        SimulatedFleet fleet = fleet(seed, 100, SECOND);
        List<SimulatedInstance> all = fleet.add(4, 60);
        settle(fleet);

        fleet.end(all.get(0), false);
        fleet.time.runFor(5000);
        fleet.end(all.get(1), true);
        fleet.time.runFor(60_000);
        assertThat(shareOf(fleet, all.get(2)) + shareOf(fleet, all.get(3))).isEqualTo(75);

        fleet.time.runFor(245_000);
        assertThat(shareOf(fleet, all.get(2))).isEqualTo(50);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theOnlyInstanceThatDiesDoesNotStarveItsSuccessor(long seed) {
        SimulatedFleet fleet = fleet(seed, 100, SECOND);
        SimulatedInstance first = fleet.add("one").call(200);
        settle(fleet);

        fleet.end(first, false);
        SimulatedInstance sameName = fleet.add("one").call(200);
        fleet.time.runFor(7000);
        assertThat(shareOf(fleet, sameName)).isEqualTo(100);

        fleet.end(sameName, false);
        SimulatedInstance otherName = fleet.add("two").call(200);
        fleet.time.runFor(33_000);
        assertThat(shareOf(fleet, otherName)).isEqualTo(100);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aLowerLimitHoldsAtOnceAlsoWithNoDecider(long seed) {
        SimulatedFleet fleet = fleet(seed, 100, SECOND);
        fleet.add(4, 60);
        settle(fleet);

        fleet.stopDecider();
        fleet.edit(policy -> policy.rateLimit(limit(40, SECOND).build()));
        long since = fleet.time.now();
        fleet.time.runFor(30_000);

        assertThat(fleet.busiestSpan(since, SECOND)).isEqualTo(40);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void anAgentThatClaimsEverythingGetsNoMoreThanAnEvenShare(long seed) {
        SimulatedFleet fleet = fleet(seed, 100, SECOND);
        List<SimulatedInstance> honest = fleet.add(3, 60);
        settle(fleet);
        LimitName name = new LimitName("partner", false, SimulatedInstance.ENDPOINT);
        int most = Integer.MAX_VALUE;
        TurnsInUse all = TurnsInUse.of(most, most);
        ShareLease.Handover thousandOthers = new ShareLease.Handover(1000, most, all, 1);
        ShareLease forged =
                new ShareLease(name, 1, 1, 1, most, seed % 2 == 0 ? most : 0, 0, thousandOthers, false, false);
        ShareRequest request = new ShareRequest(name, most, 1, forged, most, all, most, most, true, false);
        Instance liar = new Instance("liar", "shop", "liar");

        fleet.time.every(
                Scheduler.millis(300),
                () -> fleet.send(liar, new LeaseRequests(fleet.nowMillis(), List.of(request), List.of(), 0)));
        fleet.time.runFor(1000);
        long since = fleet.time.now();
        fleet.time.runFor(20_000);

        assertThat(honest).allMatch(instance -> instance.startedSince(since) >= 20 * 23);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void quietInstancesAreNotStarvedUnderASmallLimitOrWhenTheyAreMany(long seed) {
        SimulatedFleet small = fleet(seed, 5, SECOND);
        small.add().call(8);
        SimulatedInstance quiet = small.add().call(1 / 90.0);
        small.time.runFor(400_000);
        assertThat(quiet.started).hasSizeGreaterThanOrEqualTo(4);
        assertThat(quiet.rejected).isZero();

        SimulatedFleet crowded = fleet(seed, 20, SECOND);
        crowded.add().call(25);
        List<SimulatedInstance> many = crowded.add(5, 1 / 90.0);
        crowded.time.runFor(500_000);
        assertThat(many).allMatch(instance -> instance.started.size() >= 2);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theTurnsOfReplacedInstancesComeFreeAsTheyExpire(long seed) {
        SimulatedFleet fleet = fleet(seed, 600, MINUTE);
        List<SimulatedInstance> old = fleet.add(2, 4.5);
        fleet.time.runFor(70_000);

        old.forEach(instance -> fleet.end(instance, true));
        List<SimulatedInstance> replacements = fleet.add(2, 4.5);
        fleet.time.runFor(20_000);
        fleet.startDecider();
        fleet.time.runFor(50_000);

        assertThat(replacements.get(0).rejected + replacements.get(1).rejected)
                .as("of 630")
                .isLessThanOrEqualTo(10);
        assertThat(fleet.busiestSpan(0, MINUTE)).isLessThanOrEqualTo(600);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aRestartedInstanceThatReachesANewDeciderFirstKeepsToItsCachedShare(long seed) {
        SimulatedFleet fleet = fleet(seed, 100, SECOND);
        List<SimulatedInstance> old = fleet.add(4, 60);
        settle(fleet);
        fleet.stopDecider();
        fleet.time.runFor(15_000);
        SimulatedInstance restarted = fleet.restart(old.get(0));
        fleet.time.runFor(1000);
        restarted.call(200);
        long since = fleet.time.now();

        old.forEach(instance -> instance.cutOff = true);
        fleet.startDecider();
        fleet.time.runFor(15_000);
        heal(fleet);
        fleet.time.runFor(10_000);

        assertThat(fleet.busiestSpan(since, SECOND)).isBetween(80, 100);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theTurnsOfAnInstanceThatStopsBetweenTwoDecidersStayInUse(long seed) {
        SimulatedFleet fleet = fleet(seed, 1000, HOUR);
        List<SimulatedInstance> both = fleet.add(2, 0);
        both.forEach(SimulatedInstance::guard);
        settle(fleet);
        both.get(0).call(20);
        fleet.time.runFor(60_000);

        fleet.stopDecider();
        fleet.end(both.get(0), true);
        fleet.time.runFor(5000);
        fleet.startDecider();
        both.get(1).call(2);
        fleet.time.runFor(400_000);

        assertThat(fleet.busiestSpan(0, HOUR)).isBetween(990, 1000);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void underAnHourlyLimitAFewCallsDoNotTakeTheSharesOfTheOthers(long seed) {
        SimulatedFleet fleet = fleet(seed, 1000, HOUR);
        List<SimulatedInstance> all = fleet.add(3, 0);
        all.forEach(SimulatedInstance::guard);
        settle(fleet);

        for (int request = 0; request < 12; request++) {
            for (int call = 0; call < 5; call++) {
                all.get(request % 3).callOnce();
            }
            fleet.time.runFor(1000);
            assertThat(all).allMatch(instance -> shareOf(fleet, instance) > 100);
            fleet.time.runFor(10_000);
        }

        assertThat(all).allMatch(instance -> instance.rejected == 0);
    }

    /** Only an instance that has never had a lease may pass the limit, so each waits for its first before it calls. */
    @ParameterizedTest
    @MethodSource("manySeeds")
    void whateverGoesWrongNoSpanHoldsMoreThanTheLimit(long seed) {
        int calls = List.of(7, 100, 400).get((int) (seed % 3));
        Duration per = Duration.ofMillis(List.of(200, 1000, 1000, 20_000).get((int) (seed % 4)));
        SimulatedFleet fleet = new SimulatedFleet(
                seed,
                policy -> policy.rateLimit(limit(calls, per)
                        .maxWait(Duration.ofMillis(seed % 5 == 0 ? 300 : 0))
                        .build()));
        double limit = Math.min(300, calls * 1000.0 / per.toMillis());
        IntStream.range(0, 6).forEach(index -> fleet.add().guard());
        long since = settle(fleet);
        Set<SimulatedInstance> leased = new HashSet<>(fleet.instances);

        for (int step = 0; step < 80; step++) {
            SimulatedInstance one = fleet.instances.get(fleet.random.nextInt(fleet.instances.size()));
            switch (fleet.random.nextInt(16)) {
                case 0 -> one.cutOff = true;
                case 1 -> one.deaf = true;
                case 2 -> one.pause(fleet.random.nextInt(15_000));
                case 3 -> fleet.stopDecider();
                case 4, 5 -> fleet.startDecider();
                case 6 -> fleet.lostShare = fleet.random.nextDouble() * 0.6;
                case 7 -> fleet.longestDelayMillis = fleet.random.nextInt(5000);
                case 8 -> fleet.end(one, !one.cutOff && fleet.random.nextBoolean());
                case 9 -> join(fleet).ifPresent(leased::add);
                case 10, 11 -> heal(fleet);
                default ->
                    leased.stream()
                            .sorted(Comparator.comparing(instance -> instance.id.id()))
                            .forEach(instance -> instance.callAtRandom(fleet.random.nextInt(3) == 0 ? 2 * limit : 0));
            }
            fleet.time.runFor(fleet.random.nextInt(3000));
        }

        assertThat(fleet.busiestSpan(since, per)).isBetween(1, calls);
    }

    static LongStream manySeeds() {
        return LongStream.range(0, Integer.getInteger("seeds", 40));
    }

    /** A newcomer beside instances that cannot be reached would have them counted as departed, so all is healed first. */
    private static Optional<SimulatedInstance> join(SimulatedFleet fleet) {
        heal(fleet);
        if (fleet.decider == null || fleet.instances.stream().allMatch(instance -> instance.dead)) {
            return Optional.empty();
        }
        fleet.time.runFor(16_000);
        SimulatedInstance newcomer = fleet.add();
        newcomer.guard();
        fleet.time.runFor(1500);
        return Optional.of(newcomer);
    }

    private static void heal(SimulatedFleet fleet) {
        fleet.lostShare = 0;
        fleet.longestDelayMillis = 60;
        for (SimulatedInstance instance : fleet.instances) {
            instance.cutOff = false;
            instance.deaf = false;
        }
    }

    private static int shareOf(SimulatedFleet fleet, SimulatedInstance instance) {
        return fleet.decider.limits(fleet.nowMillis()).get(0).instances().stream()
                .filter(share -> share.instance().equals(instance.id))
                .findFirst()
                .orElseThrow()
                .share();
    }

    private static long settle(SimulatedFleet fleet) {
        fleet.time.runFor(6000);
        return fleet.time.now();
    }

    private static SimulatedFleet fleet(long seed, int calls, Duration per) {
        return new SimulatedFleet(
                seed, policy -> policy.rateLimit(limit(calls, per).build()));
    }

    private static RateLimitPolicy.Builder limit(int calls, Duration per) {
        return RateLimitPolicy.builder(calls).per(per).scope(DecisionScope.FLEET);
    }
}
