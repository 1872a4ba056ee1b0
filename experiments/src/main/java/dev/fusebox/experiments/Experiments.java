package dev.fusebox.experiments;

import dev.fusebox.experiments.adaptive.AdaptiveExperiment;
import dev.fusebox.experiments.adaptive.AdaptiveHttpExperiment;
import dev.fusebox.experiments.backoff.BackoffExperiment;
import dev.fusebox.experiments.fleet.FleetBreakerExperiment;
import dev.fusebox.experiments.fleet.FleetLimitExperiment;
import dev.fusebox.experiments.report.Report;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Takes a directory and the names of experiments, runs them, and exits with 1 if any claim fails. */
public final class Experiments {
    // In a field, because a logger that is collected forgets its level.
    private static final Logger AGENT_LOG = Logger.getLogger("dev.fusebox");

    private Experiments() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        // The policies and transitions that it logs would break up the lines of progress.
        AGENT_LOG.setLevel(Level.SEVERE);
        Path directory = Path.of(arguments[0]);
        boolean allHold = true;
        for (String name : List.of(arguments).subList(1, arguments.length)) {
            System.err.println("Running " + name);
            Report report = run(name);
            System.out.println(report.markdown());
            for (Path file : report.write(directory, name)) {
                System.err.println("Wrote " + file);
            }
            allHold &= report.holds();
        }
        if (!allHold) {
            System.err.println("A claim failed; it is marked FAILS above.");
            System.exit(1);
        }
    }

    private static Report run(String name) throws IOException, InterruptedException {
        return switch (name) {
            case "cascade" -> CascadeExperiment.run();
            case "bulkhead" -> BulkheadExperiment.run();
            case "scale-down" -> ScaleDownExperiment.run();
            case "backoff" -> BackoffExperiment.run();
            case "adaptive" -> AdaptiveExperiment.run();
            case "adaptive-http" -> AdaptiveHttpExperiment.run();
            case "hedging" -> HedgingExperiment.run();
            case "fleet-breaker" -> FleetBreakerExperiment.run();
            case "fleet-limit" -> FleetLimitExperiment.run();
            default -> throw new IllegalArgumentException("There is no experiment \"" + name + "\"");
        };
    }
}
