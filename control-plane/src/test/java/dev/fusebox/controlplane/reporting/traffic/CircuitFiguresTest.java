package dev.fusebox.controlplane.reporting.traffic;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CircuitFiguresTest {
    private int circuits;
    private int figure;
    private final CircuitFigures<Integer> figures = new CircuitFigures<>(this::work);

    @Test
    void aSmallFleetsAreWorkedOutWhenTheyAreAskedFor() {
        circuits = CircuitFigures.LARGE_FLEET - 1;
        figures.get();
        figure = 1;

        assertThat(figures.renewIfLarge(this::work)).isFalse();
        assertThat(figures.get().values()).containsOnly(1);
    }

    @Test
    void aLargeFleetsAreThoseOfTheLastRenewal() {
        circuits = CircuitFigures.LARGE_FLEET;
        figures.get();
        assertThat(figures.renewIfLarge(this::work)).isFalse();
        figure = 1;

        assertThat(figures.get().values()).containsOnly(0);
        assertThat(figures.renewIfLarge(this::work)).isTrue();
        assertThat(figures.get().values()).containsOnly(1);
    }

    private Map<CircuitName, Integer> work() {
        return IntStream.range(0, circuits)
                .boxed()
                .collect(Collectors.toMap(n -> new CircuitName("checkout", "call-" + n), n -> figure));
    }
}
