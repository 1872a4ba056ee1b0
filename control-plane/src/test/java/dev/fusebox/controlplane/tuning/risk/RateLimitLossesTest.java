package dev.fusebox.controlplane.tuning.risk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.fusebox.Policy;
import dev.fusebox.controlplane.reporting.traffic.CircuitName;
import dev.fusebox.controlplane.reporting.traffic.MergedReports;
import dev.fusebox.files.PolicyFiles;
import dev.fusebox.files.SourceFile;
import dev.fusebox.internal.policy.PolicySet;
import dev.fusebox.internal.policy.ResolvedPolicy;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.internal.traffic.Traffic;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RateLimitLossesTest {
    private static final Instant NOW = Instant.parse("2026-01-01T12:00:00Z");
    private static final CircuitName CHARGE = new CircuitName("checkout", "payments/charge");
    private static final CircuitName REFUND = new CircuitName("checkout", "payments/refund");
    private static final CircuitName BILLING = new CircuitName("billing", "payments/charge");

    /** Each of the three circuits has two instances, and each of those makes ten calls a second. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            calls: 5                              | 3 | 0.5
            calls: 10                             | 0 | 0
            calls: 300, per: 1m                   | 3 | 0.5
            calls: 18000, per: 1h                 | 3 | 0.5
            calls: 15, shared: true               | 2 | 0.25
            calls: 30, scope: fleet               | 2 | 0.25
            calls: 40, scope: fleet               | 0 | 0
            calls: 45, scope: fleet, shared: true | 3 | 0.25
            calls: 60, scope: fleet, shared: true | 0 | 0
            calls: 1, observeOnly: true           | 0 | 0
            """)
    void aNewLimitIsJudgedByAllTheCallsThatItCovers(String limit, int circuits, double share) {
        List<MergedReports> steady = reports(2, 24, 50, 0);

        assertThat(losses("enabled: false", limit, Map.of(CHARGE, steady, REFUND, steady, BILLING, steady), 2))
                .hasSize(circuits)
                .allSatisfy(loss -> assertThat(loss.share()).isCloseTo(share, within(0.01)));
    }

    @ParameterizedTest
    @CsvSource({"calls: 5, 1", "calls: 12, 0", "'calls: 600, per: 1m', 0"})
    void whatTheLiveLimitRejectsAlreadyIsNotHeldAgainstAnEdit(String limit, int found) {
        assertThat(losses("calls: 10", limit, Map.of(CHARGE, reports(1, 24, 50, 100)), 1))
                .hasSize(found)
                .allSatisfy(loss -> assertThat(loss.share()).isCloseTo(0.5, within(0.01)));
    }

    @Test
    void aLimitThatStopsObservingIsJudgedAsANewOne() {
        assertThat(losses("calls: 5, observeOnly: true", "calls: 5", Map.of(CHARGE, reports(1, 24, 50, 0)), 1))
                .hasSize(1);
    }

    @Test
    void aBurstIsFoundThoughTheAverageFitsUnlessCallsMayWaitItOut() {
        List<MergedReports> rows = new ArrayList<>(reports(1, 120, 5, 0));
        rows.add(report(NOW.minusSeconds(300), 500, 0));

        assertThat(losses("enabled: false", "calls: 10", Map.of(CHARGE, rows), 1))
                .hasSize(1);
        assertThat(losses("enabled: false", "calls: 10, maxWait: 2m", Map.of(CHARGE, rows), 1))
                .isEmpty();
    }

    @Test
    void oneBusyInstanceIsFoundAmongQuietOnes() {
        List<MergedReports> rows = reports(9, 24, 5, 0).stream()
                .map(quiet -> quiet.plus(report(quiet.until(), 100, 0)))
                .toList();

        assertThat(losses("enabled: false", "calls: 10", Map.of(CHARGE, rows), 10))
                .singleElement()
                .satisfies(loss -> assertThat(loss.share()).isCloseTo(50.0 / 145, within(0.01)));
    }

    @Test
    void instancesThatSeldomReportAreNotTakenForOneBusyOne() {
        List<MergedReports> oneCallAMinuteEach = reports(1, 120, 1, 0);

        assertThat(losses("enabled: false", "calls: 2, per: 1m", Map.of(CHARGE, oneCallAMinuteEach), 12))
                .isEmpty();
        assertThat(losses("enabled: false", "calls: 2, per: 1m", Map.of(CHARGE, oneCallAMinuteEach), 1))
                .hasSize(1);
    }

    private static List<CallLoss> losses(
            String before, String after, Map<CircuitName, List<MergedReports>> rows, int instances) {
        List<CircuitChange> changes = rows.keySet().stream()
                .map(circuit -> new CircuitChange(circuit, resolve(circuit, before), resolve(circuit, after)))
                .toList();
        return RateLimitLosses.of(changes, rows, Map.of(CHARGE, instances, REFUND, instances, BILLING, instances), NOW);
    }

    /** Every five seconds until now, with these counts from each instance. */
    private static List<MergedReports> reports(int instances, int count, long successes, long rejected) {
        return IntStream.range(0, count)
                .mapToObj(index -> report(NOW.minusSeconds(5L * (count - 1 - index)), successes, rejected))
                .map(report -> Collections.nCopies(instances, report).stream()
                        .reduce(MergedReports::plus)
                        .orElseThrow())
                .toList();
    }

    private static MergedReports report(Instant until, long successes, long rejected) {
        Map<Counter, Long> counts = Map.of(Counter.SUCCESSES, successes, Counter.REJECTED_RATE_LIMIT, rejected);
        return MergedReports.of("pod", until, 5000, new Traffic(counts, Map.of(), Map.of(), Map.of(), 1, false));
    }

    private static ResolvedPolicy resolve(CircuitName circuit, String limit) {
        return new PolicySet(circuit.service(), List.of(new VersionedPolicy(policy("rateLimit: {" + limit + "}"), 1)))
                .resolve(circuit.endpoint());
    }

    private static Policy policy(String sections) {
        return PolicyFiles.read(List.of(new SourceFile("p.yaml", "{name: p, endpoint: '*', " + sections + "}")))
                .get(0);
    }
}
