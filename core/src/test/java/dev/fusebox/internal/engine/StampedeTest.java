package dev.fusebox.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.Statistics;
import dev.fusebox.internal.policy.OverrideAction;
import dev.fusebox.internal.policy.Scope;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** However many calls an open breaker has just rejected, the next one gets the right answer. */
class StampedeTest extends EngineFixture {

    @BeforeEach
    void open() {
        breaker(rules -> rules.windowCalls(1).openFor(seconds(30)));
        fail(1);
    }

    @Test
    void everyRejectionIsCountedAndFewReadTheClock() {
        long before = time.clockReads();

        assertThat(admitted(10_000)).isZero();

        assertThat(time.clockReads() - before).isLessThan(2L * Stampede.EVERY);
        assertThat(guard.statistics().rejections(Statistics.Rejection.OPEN)).isEqualTo(10_000);
    }

    @Test
    void theCoolDownEndsOnTime() {
        admitted(Stampede.EVERY);

        time.advance(seconds(30));

        assertThat(admitted(1)).isEqualTo(1);
    }

    @Test
    void inTheLastSecondEvenAStuckTimerDelaysNothing() {
        time.advance(seconds(29));
        admitted(Stampede.EVERY);

        time.jump(seconds(1));

        assertThat(admitted(1)).isEqualTo(1);
    }

    @Test
    void aResetTakesEffectAtOnce() {
        admitted(Stampede.EVERY);

        engine.reset(new Scope("*", null, null));

        assertThat(admitted(1)).isEqualTo(1);
    }

    @Test
    void anOverrideTakesEffectAtOnce() {
        admitted(Stampede.EVERY);

        override(OverrideAction.FORCE_CLOSE);

        assertThat(admitted(1)).isEqualTo(1);
    }
}
