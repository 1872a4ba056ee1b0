package dev.fusebox.benchmarks.fleet;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** Repeats a measurement, and leaves out the rounds that warm up. */
final class Rounds {
    private static final int WARM_UP = 4;
    private static final int COUNTED = 7;

    private Rounds() {}

    static List<Double> of(Callable<Double> round) throws Exception {
        List<Double> samples = new ArrayList<>();
        while (samples.size() < WARM_UP + COUNTED) {
            samples.add(round.call());
        }
        return samples.subList(WARM_UP, samples.size());
    }
}
