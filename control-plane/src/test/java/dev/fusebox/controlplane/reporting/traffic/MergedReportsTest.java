package dev.fusebox.controlplane.reporting.traffic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.internal.traffic.Traffic;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MergedReportsTest {

    @Test
    void theSumKeepsTheRangeOfRatesAndTheWorstInstance() {
        MergedReports merged = Stream.of(
                        report("busy", 490, 10), report("sick", 20, 30), report("idle", 5, 0), report("busy", 400, 0))
                .reduce(MergedReports::plus)
                .orElseThrow();

        assertThat(merged.traffic().count(Counter.FAILURES)).isEqualTo(40);
        assertThat(List.of(merged.lowestRate(), merged.highestRate())).containsExactly(1.0, 100.0);
        assertThat(merged.worst()).isEqualTo(report("sick", 20, 30).worst());
    }

    private static MergedReports report(String instance, long successes, long failures) {
        Traffic traffic = new Traffic(
                Map.of(Counter.SUCCESSES, successes, Counter.FAILURES, failures),
                Map.of(),
                Map.of(),
                Map.of(),
                1,
                false);
        return MergedReports.of(instance, Instant.EPOCH, 5000, traffic);
    }
}
