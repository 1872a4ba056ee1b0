package dev.fusebox.experiments.backoff;

import dev.fusebox.experiments.report.Claim;
import dev.fusebox.experiments.report.Figure;
import java.util.List;

/** A strategy's simulated cost beside the published one. */
record Comparison(Strategy strategy, Cost simulated) {

    static Comparison simulate(Strategy strategy, long seed) {
        return new Comparison(strategy, Contention.meanCost(strategy.delays(), Strategy.PUBLISHED_CLIENTS, seed));
    }

    Cost published() {
        return strategy.published();
    }

    Figure callsDeviation() {
        return Figure.deviation(simulated.calls(), published().calls());
    }

    Figure timeDeviation() {
        return Figure.deviation(simulated.millis(), published().millis());
    }

    List<Claim> claims() {
        return List.of(
                new Claim(strategy.label() + ": the calls are as published", callsDeviation(), -2, 2),
                new Claim(strategy.label() + ": the time is as published", timeDeviation(), -6, 6));
    }
}
