package dev.fusebox.controlplane.reporting.traffic;

import static dev.fusebox.controlplane.Api.admin;
import static dev.fusebox.controlplane.Api.assertProblem;
import static dev.fusebox.controlplane.Api.eventually;
import static dev.fusebox.controlplane.Api.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.hamcrest.Matchers.empty;

import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.internal.traffic.Latencies;
import dev.fusebox.internal.traffic.Traffic;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.path.json.JsonPath;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@QuarkusTest
class TrafficHistoryTest {
    private final CircuitName circuit = new CircuitName(unique("service"), "payments/charge");
    private final Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);

    @Inject
    TrafficTables tables;

    @Inject
    Rollups rollups;

    @Inject
    TrafficLog log;

    @Inject
    CallRates rates;

    @Inject
    Sql sql;

    @Test
    void everyRangeHasEachCallOnceThroughRollupsARepeatOfThemAndPruning() {
        List<TrafficRow> rows = new ArrayList<>();
        for (Duration age :
                List.of(Duration.ofDays(3), Duration.ofHours(5), Duration.ofMinutes(30), Duration.ofMinutes(2))) {
            rows.add(row(now.minus(age), 90, 10));
            rows.add(row(now.minus(age).plusSeconds(5), 10, 1000));
        }

        for (List<TrafficRow> written : List.of(rows, List.<TrafficRow>of())) {
            addUpFromTheStart(written);
            log.prune(now.minus(Duration.ofDays(8)), 10_000);

            assertThat(Stream.of("15m", "1h", "24h", "7d").map(this::calls)).containsExactly(100L, 200L, 300L, 400L);
        }
        assertThat(Stream.of(Tier.values()).map(this::oldestAge).map(Duration::toHours))
                .containsExactly(0L, 4L, 71L);
        assertThat(history("7d").getDouble("points[0].latency.p50Millis")).isCloseTo(10, withinPercentage(25));

        log.prune(now.minus(Duration.ofDays(2)), 10_000);
        assertThat(calls("7d")).isEqualTo(300);
    }

    @Test
    void percentilesComeFromTheMergedHistograms() {
        Instant time = now.minusSeconds(120).truncatedTo(ChronoUnit.MINUTES);
        tables.insert(Tier.REPORTS, List.of(row(time, 90, 10), row(time, 10, 1000)));

        JsonPath point = history("15m").setRootPath("points[0]");

        assertThat(point.getDouble("successes")).isEqualTo(20);
        assertThat(point.getDouble("latency.p50Millis")).isCloseTo(10, withinPercentage(25));
        assertThat(point.getDouble("latency.p95Millis")).isCloseTo(1000, withinPercentage(25));
    }

    @Test
    void steadyTrafficHasASteadyRateWhereverItsReportsFall() {
        for (int age = 0; age < 70; age += 5) {
            // Two instances, out of step, each with four calls a second.
            tables.insert(
                    Tier.REPORTS, List.of(row(now.minusSeconds(age), 20, 1), row(now.minusSeconds(age + 2), 20, 1)));
        }

        eventually(() -> assertThat(rates.all().get(circuit)).isCloseTo(8, withinPercentage(0.1)));
    }

    @Test
    void aRangeWithNoUnitOrACircuitWithNoNameIsRefused() {
        assertProblem(admin().get("/traffic?service=a&endpoint=b&range=15"), 400, "range", "with a unit");
        assertProblem(admin().get("/traffic?service=a"), 400, "endpoint", "empty");
        admin().get("/traffic?service=a&endpoint=b&range=365d")
                .then()
                .statusCode(200)
                .body("points", empty());
    }

    private void addUpFromTheStart(List<TrafficRow> rows) {
        eventually(() -> QuarkusTransaction.requiringNew().run(() -> {
            assertThat(sql.update("update traffic_rollup set through = 'epoch' where taken_until < now()"))
                    .isEqualTo(2);
            tables.insert(Tier.REPORTS, rows);
        }));
        eventually(() -> {
            while (rollups.advance(Tier.MINUTE) || rollups.advance(Tier.HOUR)) {
                Thread.onSpinWait();
            }
            assertThat(rollups.through(Tier.MINUTE)).isAfter(now.minusSeconds(90));
            assertThat(rollups.through(Tier.HOUR)).isAfter(now.minusSeconds(3700));
        });
    }

    private Duration oldestAge(Tier tier) {
        return tables.read(tier, List.of(circuit), Instant.EPOCH, now).stream()
                .map(row -> Duration.between(row.time(), now).minusSeconds(1))
                .max(Comparator.naturalOrder())
                .orElseThrow();
    }

    private long calls(String range) {
        return Math.round(history(range).getList("points", Point.class).stream()
                .mapToDouble(point -> point.successes() * point.seconds())
                .sum());
    }

    private JsonPath history(String range) {
        return admin().queryParams("service", circuit.service(), "endpoint", circuit.endpoint(), "range", range)
                .get("/traffic")
                .then()
                .statusCode(200)
                .extract()
                .jsonPath();
    }

    private TrafficRow row(Instant time, long successes, long millis) {
        Traffic traffic = new Traffic(
                Map.of(Counter.SUCCESSES, successes),
                Map.of(Latencies.bucketOf(millis * 1_000_000), successes),
                Map.of(),
                Map.of(),
                1,
                false);
        return new TrafficRow(
                new TrafficRow.Key(circuit.service(), circuit.endpoint(), null, null),
                time,
                MergedReports.of("1", time, 5000, traffic));
    }
}
