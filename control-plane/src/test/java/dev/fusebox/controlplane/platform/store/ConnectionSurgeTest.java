package dev.fusebox.controlplane.platform.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class ConnectionSurgeTest {
    private long now;
    private final ConnectionSurge surge = new ConnectionSurge(() -> now);

    @Test
    void workIsPostponedUntilShortlyAfterTheLastAgentsHaveWaited() {
        assertThat(surge.postponesWork()).isFalse();

        surge.extend();
        assertThat(surge.postponesWork()).isTrue();

        pass(ConnectionSurge.LINGERS);
        assertThat(surge.postponesWork()).isFalse();
    }

    @Test
    void aReplicaThatHasBeenRunningPostponesNothing() {
        pass(ConnectionSurge.START_UP);

        surge.extend();

        assertThat(surge.isOn()).isTrue();
        assertThat(surge.postponesWork()).isFalse();
    }

    @Test
    void aChangeStopsAdmissionForAMomentAndOnlyInASurge() {
        surge.noteChange();
        assertThat(surge.yieldsToChange()).isFalse();

        surge.extend();
        assertThat(surge.yieldsToChange()).isTrue();

        pass(ConnectionSurge.FOR_A_CHANGE);
        assertThat(surge.yieldsToChange()).isFalse();
    }

    @Test
    void endlessChangesLeaveAdmissionMostOfTheTime() {
        int stopped = 0;
        for (int step = 0; step < 1000; step++) {
            surge.extend();
            surge.noteChange();
            stopped += surge.yieldsToChange() ? 1 : 0;
            pass(Duration.ofMillis(100));
        }

        assertThat(stopped).isBetween(250, 310);
    }

    private void pass(Duration time) {
        now += time.toNanos();
    }
}
