package dev.fusebox.controlplane.reporting.traffic;

import static dev.fusebox.controlplane.Api.eventually;
import static dev.fusebox.controlplane.Api.unique;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.internal.traffic.Traffic;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuarkusTest
class PackingTest {
    private final CircuitName circuit = new CircuitName(unique("service"), "payments/charge");
    private final List<CircuitName> circuits = List.of(circuit);
    private final Instant now = Instant.now().truncatedTo(ChronoUnit.MICROS);
    private final Random random = new Random(7);

    @Inject
    TrafficTables tables;

    @Inject
    TrafficPacker packing;

    @Inject
    Rollups rollups;

    @Inject
    TrafficLog log;

    @Inject
    TrafficHistory history;

    @Inject
    LatestCalls latest;

    @Inject
    PastTraffic past;

    @Inject
    ObjectMapper json;

    @Inject
    Sql sql;

    record Size(long bytes) {}

    record Backend(int pid) {}

    @Test
    void packedRowsReadAsTheyDidAndTakeUnderAnEighthOfTheRoom() {
        Instant hour = now.minus(Duration.ofHours(6)).truncatedTo(ChronoUnit.HOURS);
        List<TrafficRow> rows = IntStream.range(0, 60)
                .mapToObj(n -> row(hour.plusSeconds(60L * n + 30), n % 7 == 0 ? 3 : 0))
                .toList();
        long loose = QuarkusTransaction.requiringNew().call(() -> {
            tables.insert(Tier.MINUTE, rows);
            return bytesIn("traffic_minute");
        });

        packAll(Tier.MINUTE, hour.plusSeconds(3600));

        assertThat(tables.read(Tier.MINUTE, circuits, hour, now)).containsExactlyElementsOf(rows);
        assertThat(tables.read(
                        Tier.MINUTE, circuits, rows.get(9).time(), rows.get(11).time()))
                .containsExactlyElementsOf(rows.subList(10, 12));
        assertThat(tables.read(Tier.REPORTS, circuits, hour, now)).isEmpty();
        assertThat(tables.hasRowsThrough(circuit, rows.get(0).time())).isTrue();
        assertThat(tables.hasRowsThrough(circuit, hour)).isFalse();
        assertThat(bytesIn("traffic_block")).isBetween(1L, loose / 8);
    }

    @Test
    void aPackedMinuteCanBeReplacedAndCountsOnceIfItIsAddedUpAgain() {
        Instant hour = now.minus(Duration.ofHours(6)).truncatedTo(ChronoUnit.HOURS);
        List<TrafficRow> rows = IntStream.range(0, 3)
                .mapToObj(n -> row(hour.plusSeconds(60L * n + 30), 0))
                .toList();
        tables.insert(Tier.MINUTE, rows);
        packAll(Tier.MINUTE, hour.plusSeconds(3600));

        tables.insert(Tier.MINUTE, rows.subList(0, 1));
        assertThat(tables.read(Tier.MINUTE, circuits, hour, now)).containsExactlyInAnyOrderElementsOf(rows);

        QuarkusTransaction.requiringNew()
                .run(() -> tables.delete(Tier.MINUTE, circuits, hour.plusSeconds(60), hour.plusSeconds(120)));
        assertThat(tables.read(Tier.MINUTE, circuits, hour, now)).containsExactlyInAnyOrder(rows.get(0), rows.get(2));
    }

    /** Calls four hours apart reach from the minutes into the hours, and those a minute apart fill a block. */
    @ParameterizedTest
    @CsvSource({"240, 40", "1, 200"})
    void theLatestCallsOfACircuitIncludeThoseThatArePacked(int minutesApart, int calls) {
        Duration apart = Duration.ofMinutes(minutesApart);
        Instant end =
                now.minus(Duration.ofHours(3)).truncatedTo(ChronoUnit.HOURS).minusSeconds(30);
        past.add(circuit, "none", PastTraffic.singleCalls(calls, apart, Counter.FAILURES), end);

        packAll(Tier.MINUTE, end.plusSeconds(30));
        packAll(Tier.HOUR, now.minus(Duration.ofDays(2)));

        assertThat(latest.of(circuits).getOrDefault(circuit, List.of()))
                .extracting(CallSlice::until)
                .containsExactlyElementsOf(IntStream.range(0, 30)
                        .mapToObj(call -> end.minus(apart.multipliedBy(29 - call)))
                        .toList());
    }

    /** The lock lets the reader look for blocks, and holds it up before it looks for the rows that are not packed. */
    @Test
    void theLatestCallsOfACircuitIncludeThoseThatArePackedWhileTheyAreRead() {
        Instant hour = now.minus(Duration.ofHours(6)).truncatedTo(ChronoUnit.HOURS);
        TrafficRow row = row(hour.plusSeconds(30), 3);
        packAll(Tier.MINUTE, hour.plusSeconds(3600));
        tables.insert(Tier.MINUTE, List.of(row));

        var reading = QuarkusTransaction.requiringNew().call(() -> {
            sql.update("lock table traffic_minute");
            tables.pack(Tier.MINUTE, circuits, hour, hour.plusSeconds(3600));
            var started = CompletableFuture.supplyAsync(() -> latest.of(circuits));
            eventually(() -> assertThat(waitingReaders()).isNotEmpty());
            return started;
        });

        assertThat(reading.join().getOrDefault(circuit, List.of()))
                .extracting(CallSlice::until)
                .containsExactly(row.merged().until());
    }

    @Test
    void theNewestReportsStayUnpackedAndARunOfFailuresIsTracedIntoThePackedOnes() {
        List<TrafficRow> rows = IntStream.range(0, 40)
                .mapToObj(n -> row(now.minusSeconds(60L * (40 - n)), n < 10 ? 0 : 50))
                .toList();
        tables.insert(Tier.REPORTS, rows);

        packAll(Tier.REPORTS, now.minus(Duration.ofMinutes(13)));

        assertThat(tables.circuits(Tier.REPORTS, now.minusSeconds(400), now.minusSeconds(330)))
                .contains(circuit);
        assertThat(log.failingSince(circuit)).contains(rows.get(10).merged().until());
    }

    @Test
    void theCountersOfARateLimitAreChartedAfterTheyArePackedAndAddedUp() {
        Instant hour = now.minus(Duration.ofHours(6)).truncatedTo(ChronoUnit.HOURS);
        Traffic traffic = new Traffic(
                Map.of(Counter.REJECTED_RATE_LIMIT, 30L, Counter.OVER_RATE_LIMIT, 7L),
                Map.of(),
                Map.of(),
                Map.of(),
                0,
                false);
        TrafficRow.Key key = new TrafficRow.Key(circuit.service(), circuit.endpoint(), "payments", 2L);
        tables.insert(
                Tier.MINUTE,
                Stream.of(hour.plusSeconds(30), hour.plusSeconds(90))
                        .map(time -> new TrafficRow(key, time, MergedReports.of("pod", time, 5000, traffic)))
                        .toList());

        packAll(Tier.MINUTE, hour.plusSeconds(3600));
        tables.addUp(Tier.HOUR, circuits, hour, hour.plusSeconds(3600));

        for (Duration range : List.of(Duration.ofHours(12), Duration.ofDays(30))) {
            List<Point> points = history.of(circuit, range).points();
            assertThat(points.stream()
                            .mapToDouble(point -> point.rejectedRateLimit() * point.seconds())
                            .sum())
                    .isBetween(59.9, 60.1);
            assertThat(points.stream()
                            .mapToDouble(point -> point.overRateLimit() * point.seconds())
                            .sum())
                    .isBetween(13.9, 14.1);
        }
    }

    @Test
    void aBlockAsItIsStoredIsRead() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(bytes)) {
            out.write("""
                    [[0,1000000,5000000,10000,1.5,2.5,5000,4,{"failures":1},"pod-1",2,"payments",3,true,6,
                      {"successes":9,"failures":1},{"50":9},{"80":1},{"java.io.IOException":1}]]""".getBytes(StandardCharsets.UTF_8));
        }
        TrafficBlock block = new TrafficBlock(
                "checkout", "payments/charge", now, now, Base64.getEncoder().encodeToString(bytes.toByteArray()));

        Traffic traffic = new Traffic(
                Map.of(Counter.SUCCESSES, 9L, Counter.FAILURES, 1L),
                Map.of(50, 9L),
                Map.of(80, 1L),
                Map.of("java.io.IOException", 1L),
                6,
                true);
        MergedReports.Worst worst = new MergedReports.Worst("pod-1", 5000, 4, Map.of(Counter.FAILURES, 1L));
        assertThat(block.unpack(json))
                .containsExactly(new TrafficRow(
                        new TrafficRow.Key("checkout", "payments/charge", "payments", 3L),
                        now,
                        new MergedReports(
                                traffic, now.minusSeconds(6), now.minusSeconds(1), 2, 10_000, 1.5, 2.5, worst, null)));

        TrafficRow stored = block.unpack(json).get(0);
        LimitChange change = new LimitChange(now.minusSeconds(2), "pod", "queueing", 20, 9, 40, 31.5, 0, 12.5);
        List<TrafficRow> adaptive = List.of(
                new TrafficRow(stored.key(), now, stored.merged().with(new AdaptiveLimits(3, 9, 12.5, change))));
        assertThat(TrafficBlock.of(adaptive, json).unpack(json)).isEqualTo(adaptive);
    }

    private void packAll(Tier tier, Instant through) {
        eventually(() -> {
            while (rollups.advance(Tier.MINUTE) || rollups.advance(Tier.HOUR) || packing.advance(tier)) {
                Thread.onSpinWait();
            }
            assertThat(tables.circuits(tier, Instant.EPOCH, through)).doesNotContain(circuit);
        });
    }

    /** In a transaction of its own, since Postgres tells each one the activity only as it was when it first asked. */
    private List<Backend> waitingReaders() {
        String query =
                "select pid from pg_stat_activity where wait_event_type = 'Lock' and query like '%crowdedOut%openings%'";
        return QuarkusTransaction.requiringNew().call(() -> sql.query(Backend.class, query));
    }

    private long bytesIn(String table) {
        String query = "select sum(pg_column_size(one.*)) as bytes from %s one where service = ?".formatted(table);
        return sql.query(Size.class, query, circuit.service()).get(0).bytes();
    }

    /** Its rate is one that a column of type real holds exactly. */
    private TrafficRow row(Instant about, long failures) {
        Map<Integer, Long> latency = new HashMap<>();
        int successes = 25 + random.nextInt(10);
        random.ints(successes, 50, 56).forEach(bucket -> latency.merge(bucket, 1L, Long::sum));
        Traffic traffic = new Traffic(
                Map.of(Counter.SUCCESSES, (long) successes, Counter.FAILURES, failures),
                latency,
                failures == 0 ? Map.of() : Map.of(80, failures),
                failures == 0 ? Map.of() : Map.of("java.io.IOException", failures),
                1,
                false);
        Instant time = about.plus(random.nextInt(1_000_000), ChronoUnit.MICROS);
        return new TrafficRow(
                new TrafficRow.Key(circuit.service(), circuit.endpoint(), "payments", 2L),
                time,
                MergedReports.of(
                        "checkout-7d9f8c6b5-x2x4z",
                        time.minus(random.nextInt(1_000_000), ChronoUnit.MICROS),
                        8000,
                        traffic));
    }
}
