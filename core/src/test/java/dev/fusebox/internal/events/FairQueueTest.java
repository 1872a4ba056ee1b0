package dev.fusebox.internal.events;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FairQueueTest {
    private final FairQueue<String> queue = new FairQueue<>();
    private final List<String> drops = new ArrayList<>();

    @Test
    void theEndpointWithTheMostLosesItsOldestAndTheRestKeepTheirOrder() {
        List.of("a1", "a2", "b1", "b2", "c1", "b3", "b4").forEach(event -> queue.add(event.substring(0, 1), event));

        assertThat(trimTo(5)).isEqualTo(2);

        assertThat(drops).containsExactly("b1 before b2", "b2 before b3");
        assertThat(drain()).containsExactly("a1", "a2", "c1", "b3", "b4");
    }

    @Test
    void theLatestOfEachEndpointStaysEvenOverTheCapacity() {
        List.of("a1", "b1", "a2", "c1").forEach(event -> queue.add(event.substring(0, 1), event));

        trimTo(1);

        assertThat(drain()).containsExactly("b1", "a2", "c1");
    }

    @Test
    void namesThatNeverRepeatDoNotFillTheHeap() {
        for (int i = 0; i < FairQueue.MAX_ENDPOINTS + 10; i++) {
            queue.add("e" + i, "e" + i);
            trimTo(100);
        }

        assertThat(drain()).hasSize(FairQueue.MAX_ENDPOINTS).startsWith("e10");
    }

    private int trimTo(int capacity) {
        return queue.trimTo(capacity, (dropped, next) -> drops.add(dropped + " before " + next));
    }

    private List<String> drain() {
        return Stream.generate(queue::poll).takeWhile(Objects::nonNull).toList();
    }
}
