package dev.fusebox.controlplane.reporting.traffic;

import static dev.fusebox.controlplane.Api.admin;
import static dev.fusebox.controlplane.Api.eventually;
import static dev.fusebox.controlplane.Api.unique;
import static dev.fusebox.controlplane.FakeAgent.hello;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.fusebox.controlplane.FakeAgent;
import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.protocol.v1.AgentMessage;
import dev.fusebox.protocol.v1.BreakerState;
import dev.fusebox.protocol.v1.Hello;
import dev.fusebox.protocol.v1.Report;
import dev.fusebox.protocol.v1.Traffic;
import io.grpc.Status;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.path.json.JsonPath;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Counters that an agent sends later, or again. */
@QuarkusTest
class LateReportTest {
    private static final String ENDPOINT = "payments/charge";

    private final String service = unique("service");
    private final Hello.Builder hello = hello(service, "1");

    @Inject
    Rollups rollups;

    @Inject
    StaleSums stale;

    @Inject
    Trends trends;

    @Inject
    TrafficTables tables;

    @Inject
    Sql sql;

    @Test
    void theyLandInTheirOwnMinuteOfEveryRangeThoughThatWasAddedUpAndNotAmongTheRecentCalls()
            throws InterruptedException {
        Duration age = Duration.ofSeconds(3610);
        Instant then = Instant.now().minus(age);
        try (FakeAgent agent = new FakeAgent(hello)) {
            store(agent, report(1, age, 600));
            addUp(600);
            store(agent, report(2, age, 1200));
            addUp(1800);
        }

        assertThat(List.of(calls("6h"), calls("7d"), calls("30m"))).containsExactly(1800L, 1800L, 0L);
        assertThat(history("2h").getList("points", Point.class))
                .allSatisfy(point -> assertThat(point.time()).isCloseTo(then, within(90, ChronoUnit.SECONDS)));
    }

    @Test
    void oneThatIsSentAgainOnAnyStreamAndInAnyOrderCountsOnce() throws InterruptedException {
        Duration age = Duration.ofMinutes(2);
        try (FakeAgent agent = new FakeAgent(hello)) {
            store(agent, report(3, age, 100), report(1, age, 1), report(1, age, 1));
        }
        try (FakeAgent agent = new FakeAgent(hello.setUptimeMs(1000))) {
            store(
                    agent,
                    report(3, age, 100),
                    report(2, age, 10),
                    report(4, age, 1000).setOldestNumber(4));
            store(agent, report(1, age, 1));
        }

        assertThat(sum(Tier.REPORTS)).isEqualTo(1111);
    }

    @Test
    void oneWhoseWriteFailedIsNotConfirmedAndCountsWhenItIsSentAgain() throws InterruptedException {
        // A sequence is not rolled back, so it shows that the write was tried.
        sql.update("create sequence refused_writes");
        sql.update(
                "alter table traffic add constraint refused check (service <> '%s' or nextval('refused_writes') < 0) not valid"
                        .formatted(service));
        try (FakeAgent agent = new FakeAgent(hello)) {
            try {
                agent.send(AgentMessage.newBuilder().setReport(report(1, Duration.ZERO, 7)));
                eventually(
                        () -> assertThat(sql.query(Map.class, "select last_value from refused_writes where is_called"))
                                .isNotEmpty());
            } finally {
                sql.update("drop sequence refused_writes cascade");
            }

            assertThat(store(agent, report(2, Duration.ZERO, 10))).containsExactly(2L);
            store(agent, report(1, Duration.ofSeconds(30), 7));
        }

        assertThat(sum(Tier.REPORTS)).isEqualTo(17);
    }

    @Test
    void whatTheAgentLostOrSentTooLateIsAGapAndNoTraffic() throws InterruptedException {
        Instant now = Instant.now();
        try (FakeAgent agent = new FakeAgent(hello)) {
            store(agent, report(1, Duration.ofHours(3), 100));
            store(
                    agent,
                    report(2, Duration.ofMinutes(60), 0)
                            .clearEndpoints()
                            .setIntervalMs(600_000)
                            .setLost(true));
        }

        JsonPath history = history("6h");
        assertThat(history.getList("points")).isEmpty();
        assertThat(history.getList("gaps.cause")).containsExactly("lost", "lost");
        assertThat(history.getList("gaps.instances")).containsExactly(1, 1);
        Instant since = Instant.parse(history.getString("gaps[1].since"));
        assertThat(since).isCloseTo(now.minus(Duration.ofMinutes(70)), within(1, ChronoUnit.MINUTES));
        assertThat(history.getString("gaps[1].until"))
                .satisfies(until -> assertThat(Instant.parse(until)).isEqualTo(since.plusSeconds(600)));
        assertThat(history("15m").getList("gaps")).isEmpty();
    }

    @Test
    void anInstanceWithNoLinkIsAGapUntilItIsBack() {
        try (FakeAgent agent = new FakeAgent(hello)) {
            agent.report(ENDPOINT, BreakerState.BREAKER_STATE_CLOSED);
            eventually(() -> assertThat(admin().queryParam("service", service)
                            .get("/circuits")
                            .jsonPath()
                            .getList("items"))
                    .hasSize(1));
        }
        eventually(() -> assertThat(history("15m").getList("gaps.cause")).containsExactly("unreachable"));

        try (FakeAgent agent = new FakeAgent(hello.setUptimeMs(1000))) {
            agent.report(ENDPOINT, BreakerState.BREAKER_STATE_CLOSED);
            eventually(() -> assertThat(history("15m").getList("gaps")).isEmpty());
        }
    }

    @Test
    void aSparklineSaysWhichStepsWereLostAndWhichHaveNoLink() throws InterruptedException {
        CircuitName circuit = new CircuitName(service, ENDPOINT);
        try (FakeAgent agent = new FakeAgent(hello)) {
            agent.report(ENDPOINT, BreakerState.BREAKER_STATE_CLOSED);
            store(
                    agent,
                    report(1, Duration.ofSeconds(200), 100),
                    report(2, Duration.ofSeconds(100), 0)
                            .clearEndpoints()
                            .setIntervalMs(60_000)
                            .setLost(true));

            List<Boolean> missing = trends.of(List.of(circuit)).get(circuit).missing();
            assertThat(missing).startsWith(false).endsWith(false);
            assertThat(Collections.frequency(missing, true)).isBetween(6, 7);
        }

        eventually(() -> assertThat(admin().queryParams("service", service, "trends", true)
                        .get("/circuits")
                        .jsonPath()
                        .getList("items[0].trend.missing", Boolean.class))
                .startsWith(false)
                .endsWith(true));
    }

    @Test
    void aNameThatCannotBeStoredEndsItsStream() {
        try (FakeAgent agent = new FakeAgent(hello)) {
            agent.send(AgentMessage.newBuilder()
                    .setReport(report(1, Duration.ZERO, 1)
                            .addEndpoints(Traffic.newBuilder().setEndpoint("a\0"))));

            assertThat(agent.awaitEnd().getCode()).isEqualTo(Status.Code.INVALID_ARGUMENT);
        }
    }

    private void addUp(long calls) {
        eventually(() -> {
            while (rollups.advance(Tier.MINUTE)
                    || stale.redo(Tier.MINUTE)
                    || rollups.advance(Tier.HOUR)
                    || stale.redo(Tier.HOUR)) {
                Thread.onSpinWait();
            }
            assertThat(List.of(sum(Tier.MINUTE), calls("7d"))).containsOnly(calls);
        });
    }

    /** Gives every number that was confirmed until these were. */
    private static Set<Long> store(FakeAgent agent, Report.Builder... reports) throws InterruptedException {
        Set<Long> confirmed = new HashSet<>();
        List.of(reports).forEach(report -> agent.send(AgentMessage.newBuilder().setReport(report)));
        agent.next(message -> {
            confirmed.addAll(message.getReportsStored().getNumbersList());
            return List.of(reports).stream().allMatch(report -> confirmed.contains(report.getNumber()));
        });
        return confirmed;
    }

    private static Report.Builder report(long number, Duration age, long successes) {
        return Report.newBuilder()
                .setNumber(number)
                .setOldestNumber(1)
                .setAgeMs(age.toMillis())
                .setIntervalMs(5000)
                .addEndpoints(Traffic.newBuilder().setEndpoint(ENDPOINT).setSuccesses(successes));
    }

    private long sum(Tier tier) {
        return tables.read(tier, List.of(new CircuitName(service, ENDPOINT)), Instant.EPOCH, Instant.now()).stream()
                .mapToLong(row -> row.merged().traffic().calls())
                .sum();
    }

    private long calls(String range) {
        return Math.round(history(range).getList("points", Point.class).stream()
                .mapToDouble(point -> point.successes() * point.seconds())
                .sum());
    }

    private JsonPath history(String range) {
        return admin().queryParams("service", service, "endpoint", ENDPOINT, "range", range)
                .get("/traffic")
                .then()
                .statusCode(200)
                .extract()
                .jsonPath();
    }
}
