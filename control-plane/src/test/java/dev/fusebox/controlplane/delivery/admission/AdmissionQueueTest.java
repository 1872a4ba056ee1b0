package dev.fusebox.controlplane.delivery.admission;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AdmissionQueueTest {
    private long now;
    private final AdmissionQueue<String> queue = new AdmissionQueue<>(() -> now);

    @Test
    void aHundredPassAtOnceAndAHundredMoreEachSecond() {
        assertThat(admittedOf(101)).isEqualTo(100);
        assertThat(queue.take(10)).hasSize(1);

        now += Duration.ofMillis(500).toNanos();

        assertThat(admittedOf(60)).isEqualTo(50);
    }

    @Test
    void thoseThatAreBehindComeFirstAndOtherwiseTheLongestWaiting() {
        admittedOf(100);
        queue.arrive("current 1", false);
        queue.arrive("behind 1", true);
        queue.arrive("current 2", false);
        queue.arrive("behind 2", true);

        assertThat(queue.take(3)).containsExactly("behind 1", "behind 2", "current 1");
        assertThat(queue.take(3)).containsExactly("current 2");
    }

    @Test
    void nobodyPassesThoseThatWait() {
        admittedOf(101);
        now += Duration.ofMinutes(1).toNanos();

        assertThat(queue.arrive("late", false)).isFalse();
    }

    @Test
    void oneThatHasLeftTakesNoTurn() {
        admittedOf(100);
        queue.arrive("gone", true);
        queue.arrive("waiting", false);

        queue.remove("gone");

        assertThat(queue.take(1)).containsExactly("waiting");
    }

    @Test
    void theLongestWaitIsOfThoseStillWaiting() {
        admittedOf(100);
        queue.arrive("early", false);
        now += Duration.ofSeconds(2).toNanos();
        queue.arrive("late", true);
        now += Duration.ofSeconds(1).toNanos();
        assertThat(queue.longestWait()).hasSeconds(3);

        queue.remove("early");

        assertThat(queue.longestWait()).hasSeconds(1);
    }

    private long admittedOf(int arrivals) {
        return IntStream.range(0, arrivals)
                .filter(number -> queue.arrive("agent " + number, false))
                .count();
    }
}
