package dev.fusebox.controlplane.tuning.advice;

import static dev.fusebox.controlplane.reporting.traffic.SimulatedFleet.CIRCUIT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.fusebox.Policy;
import dev.fusebox.controlplane.reporting.circuit.KnownCircuits;
import dev.fusebox.controlplane.reporting.circuit.PolicyResolver;
import dev.fusebox.controlplane.reporting.traffic.BaselineTraffic;
import dev.fusebox.controlplane.reporting.traffic.MergedReports;
import dev.fusebox.controlplane.reporting.traffic.SimulatedFleet;
import dev.fusebox.files.PolicyFiles;
import dev.fusebox.files.SourceFile;
import dev.fusebox.internal.policy.PolicySet;
import dev.fusebox.internal.policy.Scope;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.internal.traffic.Latencies;
import dev.fusebox.internal.traffic.Traffic;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.assertj.core.data.Percentage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdviceTest {
    private static final Policy BARE = policy("");
    private static final BaselineTraffic FLAKY =
            traffic(new SimulatedFleet(3, 120, 10, true, (instance, second) -> 0.05));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            TRIPS_ON_NORMAL_TRAFFIC | breaker: {windowCalls: 20, failureRatePercent: 20} | breaker: {windowCalls: 20, failureRatePercent: 60}
            TRIPS_ON_NORMAL_TRAFFIC | breaker: {slowAfter: 15ms, slowRatePercent: 60} | breaker: {slowAfter: 50ms, slowRatePercent: 60}
            NO_TIMEOUT | breaker: {} | breaker: {}, timeout: {total: 1s}
            TIMEOUT_TOO_TIGHT | timeout: {perAttempt: 15ms} | timeout: {perAttempt: 50ms}
            TIMEOUT_TOO_TIGHT | timeout: {perAttempt: 1s, total: 1s}, retry: {} | timeout: {perAttempt: 1s, total: 4s}, retry: {}
            BULKHEAD_TOO_SMALL | bulkhead: {maxConcurrent: 1} | bulkhead: {maxConcurrent: 2}
            BULKHEAD_COULD_ADAPT    | bulkhead: {maxConcurrent: 200} | bulkhead: {maxConcurrent: 200, adaptive: true}
            RETRY_STORM             | retry: {backoff: fixed, budgetPercent: unlimited} | retry: {backoff: fixed}
            RETRY_STORM | retry: {budgetMinimum: 100000} | retry: {budgetMinimum: 20}
            """)
    void eachFindingIsRaisedByOneDraftAndNotByItsNeighbour(Advice.Code code, String bad, String good) {
        assertThat(check(bad, FLAKY)).extracting(Advice::code).contains(code);
        assertThat(check(good, FLAKY)).extracting(Advice::code).doesNotContain(code);
    }

    @Test
    void chanceCanFillTheFleetsWindowWhereItNeverFillsThatOfAnInstance() {
        BaselineTraffic quiet = traffic(new SimulatedFleet(10, 600, 0.5, false, (instance, second) -> 0.15));
        String breaker = "timeout: {total: 1s}, breaker: {windowTime: 5s, minimumCalls: 20, failureRatePercent: 25";

        assertThat(check(breaker + "}", quiet)).isEmpty();
        assertThat(check(breaker + ", scope: fleet}", quiet))
                .singleElement()
                .extracting(Advice::message)
                .asString()
                .contains("for the whole fleet at once");
    }

    @Test
    void chanceSeldomMakesMostOfALargeFleetFailAtOnce() {
        Duration openFor = Duration.ofSeconds(30);

        assertThat(new FalseTripEstimate(0.1, 1000, 1).tripsADay(20, 50, openFor))
                .isGreaterThan(100);
        assertThat(new FalseTripEstimate(0.1, 1000, 200, true).tripsADay(20, 50, openFor))
                .isLessThan(FalseTripEstimate.QUIET);
    }

    @Test
    void retriesAreUnusedOnlyIfNoCallIsIdempotent() {
        BaselineTraffic writes = traffic(new SimulatedFleet(1, 60, 10, false, (instance, second) -> 0));

        assertThat(check("retry: {}", writes)).extracting(Advice::code).containsExactly(Advice.Code.RETRY_UNUSED);
        assertThat(check("retry: {}", FLAKY)).isEmpty();
        assertThat(check("hedge: {}", writes)).extracting(Advice::code).containsExactly(Advice.Code.HEDGE_UNUSED);
        assertThat(check("hedge: {}", FLAKY)).isEmpty();
    }

    @Test
    void aSharedBulkheadIsTooSmallIfItRejectedCallsThoughThisEndpointNeverFilledIt() {
        String shared = "bulkhead: {maxConcurrent: 10, shared: true}";

        assertThat(check(shared, minuteOfCalls(Map.of(Counter.REJECTED_BULKHEAD, 30L), Map.of())))
                .extracting(Advice::code, Advice::suggested)
                .containsExactly(
                        tuple(Advice.Code.BULKHEAD_TOO_SMALL, 20), tuple(Advice.Code.BULKHEAD_COULD_ADAPT, true));
        assertThat(check(shared, minuteOfCalls(Map.of(), Map.of()))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"25, 1", "1000, 0"})
    void timeoutsCountAgainstALimitOnlyIfSuccessesComeNearIt(long limitMillis, int findings) {
        BaselineTraffic cutOff = minuteOfCalls(
                Map.of(Counter.FAILURES, 50L, Counter.TIMEOUTS, 50L),
                Map.of(Latencies.bucketOf(limitMillis * 1_000_000), 50L));

        assertThat(check("timeout: {perAttempt: " + limitMillis + "ms}", cutOff))
                .filteredOn(advice -> advice.code() == Advice.Code.TIMEOUT_TOO_TIGHT)
                .hasSize(findings);
    }

    @Test
    void aMisspeltNameGetsTheNearestUnlessNothingIsKnown() {
        Policy misspelt = Policy.builder("p", "paymnets/*").build();

        assertThat(UnmatchedPolicyCheck.of(misspelt, List.of(CIRCUIT)))
                .extracting(Advice::code, Advice::suggested)
                .containsExactly(tuple(Advice.Code.MATCHES_NOTHING, "payments/*"));
        assertThat(UnmatchedPolicyCheck.of(misspelt, List.of())).isEmpty();
        assertThat(KnownCircuits.within(Scope.of(BARE), List.of(CIRCUIT))).containsExactly(CIRCUIT);
    }

    @Test
    void anOutageIsNotTakenForTheNorm() {
        BaselineTraffic outage =
                traffic(new SimulatedFleet(3, 300, 10, true, (instance, second) -> second > 120 ? 0.9 : 0.01));

        assertThat(check("breaker: {}, timeout: {perAttempt: 1s}", outage)).isEmpty();
    }

    @Test
    void halfAMinuteIsTooLittleAndAMinuteEnough() {
        assertThat(CheckedCircuit.isEnough(traffic(new SimulatedFleet(1, 30, 10, true, (instance, second) -> 0))))
                .isFalse();
        assertThat(CheckedCircuit.isEnough(traffic(new SimulatedFleet(1, 60, 10, true, (instance, second) -> 0))))
                .isTrue();
    }

    @Test
    void theTripsThatChanceIsSaidToCauseAreAboutThoseOfRealBreakers() {
        Policy touchy = policy("breaker: {windowCalls: 20, failureRatePercent: 25, openFor: 10s}");
        long trips = new SimulatedFleet(3, 7200, 10, false, (instance, second) -> 0.05)
                .run(touchy, 1, 60).stream()
                        .mapToLong(row -> row.traffic().count(Counter.TRIPS))
                        .sum();

        assertThat(new FalseTripEstimate(0.05, 30, 3).tripsADay(20, 25, Duration.ofSeconds(10)) / 12)
                .isCloseTo((double) trips, Percentage.withPercentage(50));
    }

    @Test
    void aSuggestionGetsNoFindingAndFollowsWhatWasAgreed() {
        Suggestion plain = suggest(new Suggester.Agreement(Optional.empty(), Optional.empty()));
        Suggestion agreed = suggest(new Suggester.Agreement(Optional.of(Duration.ofSeconds(2)), Optional.of(99.9)));

        for (Suggestion suggestion : List.of(plain, agreed)) {
            assertThat(Advisor.check(List.of(subject(Policy.fromMap(suggestion.policy()), FLAKY))))
                    .isEmpty();
        }
        assertThat(plain.reasons())
                .extracting(Suggestion.Reason::field, Suggestion.Reason::value)
                .contains(tuple("timeout.perAttempt", "75ms"));
        assertThat(agreed.reasons())
                .extracting(Suggestion.Reason::field, Suggestion.Reason::value)
                .contains(tuple("timeout.perAttempt", "3s"));
    }

    private static Suggestion suggest(Suggester.Agreement agreement) {
        return Suggester.of(List.of(subject(BARE, FLAKY)), agreement);
    }

    private static List<Advice> check(String sections, BaselineTraffic usual) {
        return Advisor.check(List.of(subject(policy(sections), usual)));
    }

    private static CheckedCircuit subject(Policy draft, BaselineTraffic usual) {
        PolicySet policies =
                new PolicySet(CIRCUIT.service(), List.of(new VersionedPolicy(draft, PolicyResolver.DRAFT)));
        return new CheckedCircuit(
                draft, CIRCUIT, policies.resolve(CIRCUIT.endpoint()), policies.resolve(CIRCUIT.endpoint()), usual);
    }

    private static BaselineTraffic traffic(SimulatedFleet fleet) {
        return BaselineTraffic.of(fleet.run(BARE, 1, 10));
    }

    /** A thousand successes of 15 ms, two at a time, and what else is given. */
    private static BaselineTraffic minuteOfCalls(Map<Counter, Long> others, Map<Integer, Long> failureLatency) {
        Map<Counter, Long> counts = new HashMap<>(others);
        counts.put(Counter.SUCCESSES, 1000L);
        Traffic traffic =
                new Traffic(counts, Map.of(Latencies.bucketOf(15_000_000), 1000L), failureLatency, Map.of(), 2, false);
        return BaselineTraffic.of(List.of(MergedReports.of("pod", Instant.EPOCH, 60_000, traffic)));
    }

    private static Policy policy(String sections) {
        return PolicyFiles.read(List.of(new SourceFile("p.yaml", "{name: p, endpoint: payments/*, " + sections + "}")))
                .get(0);
    }
}
