package dev.fusebox.experiments.backoff;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.fusebox.experiments.report.Claim;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ContentionTest {

    @ParameterizedTest
    @EnumSource
    void aHundredClientsCostWhatWasPublished(Strategy strategy) {
        Cost cost = Comparison.simulate(strategy, BackoffExperiment.SEED).simulated();

        assertThat(cost.calls()).isCloseTo(strategy.published().calls(), withinPercentage(2));
        assertThat(cost.millis()).isCloseTo(strategy.published().millis(), withinPercentage(6));
    }

    @Test
    void aLoneClientWritesOnceInFourMessages() {
        Cost cost = Contention.meanCost(Strategy.NONE.delays(), 1, BackoffExperiment.SEED);

        assertThat(cost.calls()).isEqualTo(1);
        assertThat(cost.millis()).isCloseTo(40, withinPercentage(5));
    }

    @Test
    void theCostOfAnotherBackoffFailsTheClaims() {
        Comparison mixedUp = new Comparison(Strategy.FULL_JITTER, Strategy.DECORRELATED_JITTER.published());

        assertThat(mixedUp.claims()).isNotEmpty().noneMatch(Claim::holds);
    }
}
