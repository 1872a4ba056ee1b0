package dev.fusebox.experiments.rig;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Dependencies, faults and routes, laid out afresh for each setup so that the runs differ in nothing else. */
public record Scenario(int seconds, Layout layout) {
    private static final int WARM_UP_SECONDS = 3;

    @FunctionalInterface
    public interface Layout {
        void addTo(Rig rig) throws IOException;
    }

    /** Runs each setup in turn, after a run that loads and compiles the code of the last and is thrown away. */
    public Runs run(Setup... setups) throws IOException, InterruptedException {
        run(new Setup("Warming up", setups[setups.length - 1].policies()), WARM_UP_SECONDS);
        List<Recording> recordings = new ArrayList<>();
        for (Setup setup : setups) {
            recordings.add(run(setup, seconds));
        }
        return new Runs(recordings);
    }

    Recording run(Setup setup, int length) throws IOException, InterruptedException {
        try (Rig rig = new Rig(setup.policies())) {
            layout.addTo(rig);
            return rig.run(setup.name(), length);
        }
    }
}
