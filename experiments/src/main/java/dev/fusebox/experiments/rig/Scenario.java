package dev.fusebox.experiments.rig;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Dependencies, faults and routes, laid out afresh for each setup so that the runs differ in nothing else. */
public record Scenario(int seconds, Layout layout) {
    private static final int WARM_UP_SECONDS = 3;
    private static final int MOST_WARM_UPS = 5;

    @FunctionalInterface
    public interface Layout {
        void addTo(Rig rig) throws IOException;
    }

    /** Runs each setup in turn, after warming up on the first and the last, which have the least and the most code. */
    public Runs run(Setup... setups) throws IOException, InterruptedException {
        warmUp(setups[0]);
        warmUp(setups[setups.length - 1]);
        List<Recording> recordings = new ArrayList<>();
        for (Setup setup : setups) {
            recordings.add(run(setup, seconds));
        }
        return new Runs(recordings);
    }

    /** On a busy machine, cold code is slow enough to take all the threads with no fault at all. */
    private void warmUp(Setup setup) throws IOException, InterruptedException {
        for (int round = 0; round < MOST_WARM_UPS; round++) {
            Recording recording = run(new Setup("Warming up", setup.policies()), WARM_UP_SECONDS);
            if (recording.peak(Probe.BUSY_THREADS).value() < Rig.THREADS / 2.0) {
                return;
            }
        }
        System.err.println("  The service is short of threads even when healthy; this machine may be too busy.");
    }

    private Recording run(Setup setup, int length) throws IOException, InterruptedException {
        try (Rig rig = new Rig(setup.policies())) {
            layout.addTo(rig);
            return rig.run(setup.name(), length);
        }
    }
}
