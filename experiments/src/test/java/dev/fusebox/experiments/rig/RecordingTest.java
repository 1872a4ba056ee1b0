package dev.fusebox.experiments.rig;

import static dev.fusebox.experiments.rig.Probe.BUSY_THREADS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class RecordingTest {
    private final Recording recording = new Recording(
            "run",
            new Span(0, 4),
            List.of(
                    new Answer("page", 0.5, 1, "early"),
                    new Answer("page", 1, 30, "body"),
                    new Answer("page", 2, 2000, null),
                    new Answer("other", 2, 1, "body"),
                    new Answer("page", 3, 1, "late")),
            List.of(
                    new Recording.Reading(BUSY_THREADS, 0.5, 100),
                    new Recording.Reading(BUSY_THREADS, 1, 10),
                    new Recording.Reading(Probe.threadsHeldBy("c"), 1, 90),
                    new Recording.Reading(BUSY_THREADS, 1.5, 60)));
    private final Recording part = recording.during(new Span(1, 3));

    @Test
    void answersAreThoseOfOneRouteInTheSpan() {
        assertThat(part.served("page").value()).isEqualTo(50);
        assertThat(part.medianLatency("page").value()).isEqualTo(30);
    }

    @Test
    void levelsAreThoseOfOneProbeInTheSpan() {
        assertThat(part.peak(BUSY_THREADS).value()).isEqualTo(60);
        assertThat(part.shareOfTime(BUSY_THREADS, 60).value()).isEqualTo(50);
        assertThat(part.timeUntil(BUSY_THREADS, 60).value()).isEqualTo(0.5);
        assertThat(part.timeUntil(BUSY_THREADS, 61).value()).isNaN();
    }
}
