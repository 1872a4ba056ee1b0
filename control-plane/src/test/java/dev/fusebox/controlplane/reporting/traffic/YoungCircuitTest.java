package dev.fusebox.controlplane.reporting.traffic;

import static dev.fusebox.controlplane.Api.unique;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.internal.traffic.Traffic;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@QuarkusTest
class YoungCircuitTest {
    @Inject
    PastTraffic past;

    @Inject
    TrafficHistory history;

    @Test
    void aLongChartGivesItsTrueRate() {
        CircuitName circuit = new CircuitName(unique("service"), "payments/charge");
        Traffic forty = new Traffic(Map.of(Counter.SUCCESSES, 40L), Map.of(), Map.of(), Map.of(), 1, false);
        List<MergedReports> reports = IntStream.range(0, 60)
                .mapToObj(report -> MergedReports.of("pod", Instant.EPOCH.plusSeconds(5L * report), 5000, forty))
                .toList();
        past.add(circuit, "payments", reports, Instant.now());

        assertThat(history.of(circuit, Duration.ofDays(7)).points())
                .isNotEmpty()
                .allSatisfy(point -> assertThat(point.successes()).isBetween(7.9, 8.1));
    }
}
