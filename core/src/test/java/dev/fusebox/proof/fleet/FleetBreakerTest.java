package dev.fusebox.proof.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.CircuitState;
import dev.fusebox.DecisionScope;
import dev.fusebox.internal.decider.FleetTransition;
import dev.fusebox.internal.override.ActiveOverride;
import dev.fusebox.internal.policy.OverrideAction;
import dev.fusebox.internal.policy.Scope;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FleetBreakerTest {

    /** More with -Dseeds=1000. */
    static LongStream seeds() {
        return LongStream.range(0, Integer.getInteger("seeds", 5));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void twentyQuietInstancesStopAfterAtMostTwentyFailures(long seed) {
        SimulatedFleet fleet = fleet(seed, rules -> rules);
        fleet.add(20, 0.5);
        fleet.time.runFor(10_000);

        failAll(fleet, 1);
        fleet.time.runFor(20_000);

        assertThat(failures(fleet)).isBetween(10, 20);
        assertThat(fleet.instances).allMatch(instance -> instance.guard().state() == CircuitState.OPEN);
        assertThat(fleet.transitions).singleElement().satisfies(trip -> {
            assertThat(trip.cause()).isEqualTo("failure-rate");
            assertThat(trip.evidence().calls()).isEqualTo(20);
            assertThat(trip.instances()).hasSizeGreaterThan(10);
            assertThat(trip.callers()).isEqualTo(20);
        });
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void threeSickInstancesThatMakeMostCallsShutOutNobodyElse(long seed) {
        SimulatedFleet fleet = fleet(seed, rules -> rules.openFor(Duration.ofSeconds(1)));
        List<SimulatedInstance> healthy = fleet.add(17, 0.2);
        List<SimulatedInstance> sick = fleet.add(3, 100);
        fleet.time.runFor(6000);

        healthy.forEach(instance -> instance.failureShare = 0.02);
        sick.forEach(instance -> instance.failureShare = 1);
        fleet.time.runFor(30_000);
        fleet.startDecider();
        fleet.time.runFor(30_000);

        assertThat(healthy).allMatch(instance -> instance.rejected == 0);
        assertThat(sick).allMatch(instance -> instance.rejected > 1000);
        assertThat(fleet.transitions).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void whenMostAreSickThoseThatGoOnSucceedingStayClosed(long seed) {
        SimulatedFleet fleet = fleet(seed, rules -> rules);
        List<SimulatedInstance> healthy = fleet.add(2, 2);
        List<SimulatedInstance> sick = fleet.add(18, 0.5);
        fleet.time.runFor(10_000);

        sick.forEach(instance -> instance.failureShare = 1);
        fleet.time.runFor(20_000);

        assertThat(sick).allMatch(instance -> instance.guard().state() == CircuitState.OPEN && instance.failed < 4);
        assertThat(healthy).allMatch(instance -> instance.rejected == 0);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void oneInstanceNeverOpensTheFleet(long seed) {
        SimulatedFleet fleet = fleet(seed, rules -> rules);
        SimulatedInstance sick = fleet.add().call(50);
        SimulatedInstance unused = fleet.add();
        unused.guard();
        sick.failureShare = 1;

        fleet.time.runFor(10_000);

        assertThat(sick.guard().state()).isEqualTo(CircuitState.OPEN);
        assertThat(unused.guard().state()).isEqualTo(CircuitState.CLOSED);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void failuresWellBelowTheThresholdNeverTripAndCauseFewMessages(long seed) {
        SimulatedFleet fleet = fleet(seed, rules -> rules);
        fleet.add(100, 20);
        failAll(fleet, 0.01);
        fleet.time.runFor(5000);
        long before = fleet.messages;

        fleet.time.runFor(20_000);

        assertThat(fleet.transitions).isEmpty();
        assertThat(fleet.messages - before).as("against 500 heartbeats").isLessThan(50);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void twoHundredInstancesRecoverWithTheirProbesInAllAndThenRampUp(long seed) {
        SimulatedFleet fleet = fleet(
                seed, rules -> rules.probes(3).openFor(Duration.ofSeconds(5)).rampUp(Duration.ofSeconds(10)));
        fleet.add(200, 2);
        fleet.time.runFor(3000);
        failAll(fleet, 1);
        fleet.time.runFor(3000);
        long open = fleet.time.now();

        runUntil(fleet, 2);
        assertThat(fleet.startedSince(open)).isEqualTo(3);
        failAll(fleet, 0);
        runUntil(fleet, 3);
        assertThat(fleet.startedSince(open)).isEqualTo(6);
        assertThat(fleet.transitions)
                .extracting(FleetTransition::cause)
                .containsExactly("failure-rate", "trials-failed", "trials-passed");

        long closed = fleet.time.now();
        fleet.time.runFor(2000);
        assertThat(fleet.instances).allMatch(instance -> instance.guard().state() == CircuitState.CLOSED);
        assertThat(fleet.startedSince(closed)).as("a tenth of 800").isBetween(40L, 130L);
        fleet.time.runFor(8100);
        long ramped = fleet.time.now();
        fleet.time.runFor(2000);
        assertThat(fleet.startedSince(ramped)).isGreaterThan(760);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void busyInstancesThatHaveEachTrippedAloneStillRecoverTogether(long seed) {
        SimulatedFleet fleet = opened(seed, 10, 300);
        long open = fleet.time.now();

        runUntil(fleet, 2);

        assertThat(fleet.startedSince(open)).isEqualTo(1);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aTrialThatIsNotUsedGoesToAnInstanceWithCalls(long seed) {
        SimulatedFleet fleet = opened(seed, 10, 5);
        failAll(fleet, 0);
        fleet.instances.forEach(instance -> instance.call(0));
        fleet.time.runFor(12_000);

        fleet.instances.get(fleet.random.nextInt(10)).call(5);
        fleet.time.runFor(4000);

        assertThat(fleet.instances).allMatch(instance -> instance.guard().state() == CircuitState.CLOSED);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void rareRequestsThatGoRoundTheInstancesStillCloseTheCircuit(long seed) {
        SimulatedFleet fleet = opened(seed, 5, 5);
        failAll(fleet, 0);
        fleet.instances.forEach(instance -> instance.call(0));
        fleet.time.runFor(8000);

        for (int request = 0; request < 8; request++) {
            SimulatedInstance next = fleet.instances.get(request % 5);
            next.callOnce();
            fleet.time.runFor(5);
            next.callOnce();
            fleet.time.runFor(seed % 2 == 0 ? 3000 : 15_000);
        }

        assertThat(fleet.instances).allMatch(instance -> instance.guard().state() == CircuitState.CLOSED);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aBusyInstanceThatStaysSickDoesNotKeepQuietOnesOpen(long seed) {
        SimulatedFleet fleet = opened(seed, 4, 5);
        List<SimulatedInstance> healthy = fleet.instances.subList(1, 4);
        for (SimulatedInstance instance : healthy) {
            instance.failureShare = 0;
            instance.rejected = 0;
            instance.callAtRandom(1 / 60.0);
        }

        fleet.time.runFor(600_000);

        assertThat(healthy).allMatch(instance -> instance.guard().state() == CircuitState.CLOSED);
        assertThat(healthy.stream().mapToInt(instance -> instance.rejected).sum())
                .isLessThan(15);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void threeSickInstancesDoNotOutvoteThoseThatLastCalledLongAgo(long seed) {
        SimulatedFleet fleet = fleet(seed, rules -> rules);
        List<SimulatedInstance> healthy = fleet.add(17, 0);
        healthy.forEach(SimulatedInstance::callOnce);
        fleet.time.runFor(400_000);

        fleet.add(3, 5).forEach(instance -> instance.failureShare = 1);
        fleet.time.runFor(10_000);
        healthy.forEach(SimulatedInstance::callOnce);

        assertThat(healthy).allMatch(instance -> instance.rejected == 0);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void anInstanceThatStartsWhileTheCircuitIsOpenStartsOpen(long seed) {
        SimulatedFleet fleet = opened(seed, 5, 5);

        SimulatedInstance newcomer = fleet.add();
        newcomer.callOnce();

        assertThat(newcomer.started).isEmpty();
        assertThat(newcomer.rejected).isEqualTo(1);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aNewDeciderCarriesOnWithTheTrip(long seed) {
        SimulatedFleet fleet = opened(seed, 20, 5);
        long open = fleet.time.now();
        fleet.stopDecider();
        fleet.time.runFor(2500);
        failAll(fleet, 0);

        fleet.startDecider();
        runUntil(fleet, 2);

        assertThat(fleet.startedSince(open)).isEqualTo(1);
        assertThat(fleet.transitions)
                .extracting(FleetTransition::cause)
                .containsExactly("failure-rate", "trials-passed");
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void withNoDeciderEachBreakerRecoversByItself(long seed) {
        SimulatedFleet fleet = opened(seed, 5, 5);
        fleet.stopDecider();
        failAll(fleet, 0);

        fleet.time.runFor(5000);
        assertThat(fleet.instances).allMatch(instance -> instance.guard().state() == CircuitState.OPEN);
        fleet.time.runFor(5000);
        assertThat(fleet.instances).allMatch(instance -> instance.guard().state() == CircuitState.CLOSED);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aResetRanksAboveTheTrip(long seed) {
        SimulatedFleet fleet = opened(seed, 5, 5);
        failAll(fleet, 0);
        Scope everything = new Scope("*", null, null);

        fleet.instances.get(0).engine.reset(everything);
        fleet.time.runFor(3000);
        assertThat(fleet.instances)
                .extracting(instance -> instance.guard().state())
                .containsOnlyOnce(CircuitState.CLOSED);

        fleet.instances.forEach(instance -> instance.engine.reset(everything));
        fleet.time.runFor(1000);
        assertThat(fleet.instances).allMatch(instance -> instance.guard().state() == CircuitState.CLOSED);
        assertThat(fleet.transitions)
                .extracting(FleetTransition::cause)
                .containsExactly("failure-rate", "instances-closed");
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aForceCloseRanksAboveTheTripAndAnEditKeepsIt(long seed) {
        SimulatedFleet fleet = opened(seed, 5, 5);
        SimulatedInstance forced = fleet.instances.get(0);
        long open = fleet.time.now();

        fleet.edit(policy -> policy.breaker(BreakerPolicy.builder()
                .scope(DecisionScope.FLEET)
                .windowCalls(50)
                .build()));
        forced.engine.applyOverrides(List.of(new ActiveOverride(
                "id", OverrideAction.FORCE_CLOSE, new Scope("*", null, null), 100, 1, OptionalLong.empty())));
        fleet.time.runFor(3000);

        assertThat(forced.startedSince(open)).isGreaterThan(10).isEqualTo(fleet.startedSince(open));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aTimeWindowPoolsTheCallsOfItsSeconds(long seed) {
        SimulatedFleet fleet = fleet(seed, rules -> rules.windowTime(Duration.ofSeconds(10)));
        fleet.add(20, 0.5);
        fleet.time.runFor(20_000);

        failAll(fleet, 1);
        fleet.time.runFor(10_000);

        assertThat(fleet.transitions)
                .singleElement()
                .satisfies(trip -> assertThat(trip.evidence().calls()).isBetween(90L, 105L));
        assertThat(failures(fleet)).isBetween(45, 60);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void afterAnyFaultsEveryInstanceClosesOnceTheDependencyIsWell(long seed) {
        SimulatedFleet fleet = fleet(seed, rules -> rules.probes(2).openFor(Duration.ofSeconds(3)));
        fleet.add(8, 3);
        for (int step = 0; step < 60; step++) {
            SimulatedInstance one = fleet.instances.get(fleet.random.nextInt(fleet.instances.size()));
            switch (fleet.random.nextInt(12)) {
                case 0 -> one.cutOff = !one.cutOff;
                case 1 -> one.deaf = !one.deaf;
                case 2 -> one.pause(fleet.random.nextInt(10_000));
                case 3 -> fleet.stopDecider();
                case 4, 5 -> fleet.startDecider();
                case 6 -> fleet.lostShare = fleet.random.nextDouble() / 2;
                case 7 -> fleet.longestDelayMillis = fleet.random.nextInt(3000);
                case 8 -> {
                    fleet.end(one, fleet.random.nextBoolean());
                    fleet.add().call(3);
                }
                default -> failAll(fleet, fleet.random.nextInt(3) == 0 ? 0 : 1);
            }
            fleet.time.runFor(fleet.random.nextInt(3000));
        }

        failAll(fleet, 0);
        fleet.time.runFor(60_000);

        assertThat(fleet.instances)
                .allMatch(instance -> instance.dead || instance.guard().state() == CircuitState.CLOSED);
    }

    /** Two seconds into a cool-down of ten. */
    private static SimulatedFleet opened(long seed, int instances, double perSecond) {
        SimulatedFleet fleet = fleet(seed, rules -> rules.openFor(Duration.ofSeconds(10)));
        fleet.add(instances, perSecond);
        fleet.time.runFor(5000);
        failAll(fleet, 1);
        runUntil(fleet, 1);
        fleet.time.runFor(2000);
        return fleet;
    }

    private static void runUntil(SimulatedFleet fleet, int transitions) {
        for (int step = 0; step < 3000 && fleet.transitions.size() < transitions; step++) {
            fleet.time.runFor(10);
        }
        assertThat(fleet.transitions).hasSize(transitions);
    }

    private static void failAll(SimulatedFleet fleet, double share) {
        fleet.instances.forEach(instance -> instance.failureShare = share);
    }

    private static int failures(SimulatedFleet fleet) {
        return fleet.instances.stream().mapToInt(instance -> instance.failed).sum();
    }

    private static SimulatedFleet fleet(long seed, UnaryOperator<BreakerPolicy.Builder> rules) {
        return new SimulatedFleet(
                seed,
                policy -> policy.breaker(rules.apply(BreakerPolicy.builder().scope(DecisionScope.FLEET))
                        .build()));
    }
}
