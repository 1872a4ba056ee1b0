package dev.fusebox.controlplane.reporting.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.controlplane.reporting.history.Details;
import dev.fusebox.controlplane.reporting.history.EventType;
import dev.fusebox.controlplane.reporting.history.NewEvent;
import java.time.Instant;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TransitionQuotaTest {
    private static final UUID START = UUID.randomUUID();
    private static final NewEvent EVENT =
            NewEvent.housekeeping(EventType.TRANSITION, Instant.EPOCH, null, new Details.OfHousekeeping(null, null));

    private long seconds;
    private long number;
    private final TransitionQuota quota =
            new TransitionQuota(new TransitionQuota.Noises(), () -> seconds * 1_000_000_000);

    @Test
    void throughAnHourOfFlappingTheTimelineGrowsByFiveASecondAndABreakerThatKeepsFailingItsTrialsLosesNothing() {
        long rows = 0;
        for (seconds = 0; seconds < 3600; seconds++) {
            rows += IntStream.range(0, 30)
                    .filter(noisy -> addsRow("noisy/" + noisy))
                    .count();
            if (seconds % 30 == 0) {
                assertThat(Stream.of("quiet", "quiet").map(this::addsRow)).containsOnly(true);
                rows += 2;
            }
        }

        assertThat(rows).isBetween(5 * 3600L, 5 * 3600L + 8000);
    }

    @Test
    void namesThatNeverRepeatAddNoRowsWithoutEnd() {
        assertThat(IntStream.range(0, 30_000)
                        .filter(name -> addsRow("e" + name))
                        .count())
                .isEqualTo(8000 + 12_001);
    }

    private boolean addsRow(String endpoint) {
        PendingWrite.Transition admitted = quota.admit(START, endpoint, ++number, EVENT);
        return admitted.event() != null && admitted.replaces() == 0;
    }
}
