package dev.fusebox.experiments.adaptive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.experiments.rig.Span;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The scenes that are quick to simulate, on one seed. The experiment runs them all, on more. */
class ScenesTest {
    static Stream<Named<Scene>> quickScenes() {
        return Scenes.all().stream()
                .filter(scene -> scene.end() * scene.callers().size() < 4000 && scene.end() < 1000)
                .map(scene -> Named.of(scene.name(), scene));
    }

    @ParameterizedTest
    @MethodSource("quickScenes")
    void theAdaptiveBulkheadMeetsTheTarget(Scene scene) {
        assertThat(Score.of(scene, Limiters.FUSEBOX, LongStream.of(1))).matches(Score::passes);
    }

    @Test
    void aProbeJustAfterACutGoesBelowTheNewLimit() {
        long seedWithThatTiming = 76;
        assertThat(Score.of(Scenes.CAPACITY_HALVES, Limiters.FUSEBOX, LongStream.of(seedWithThatTiming)))
                .matches(Score::passes);
    }

    @Test
    void aLimitThatWasSteeredDownForNothingComesBackAtTheNextProbe() {
        Scene scene = Scenes.all().stream()
                .filter(one -> one.name().equals("The same, in an overload"))
                .findFirst()
                .orElseThrow();
        long seedWhereACutHidesTheChange = 155;

        Trace trace = Simulation.run(scene, Limiters.FUSEBOX, seedWhereACutHidesTheChange);

        assertThat(trace.good(new Span(50, 70))).isGreaterThan(0.9 * 20 * 200);
    }

    @Test
    void aLimitThatIsTooHighOrTooLowDoesNot() {
        assertThat(Score.of(Scenes.CAPACITY_HALVES, Limiters.fixed(200), LongStream.of(1))
                        .passes())
                .isFalse();
        assertThat(Score.of(Scenes.BURSTS, Limiters.fixed(15), LongStream.of(1)).passes())
                .isFalse();
    }
}
