package dev.fusebox.benchmarks;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.logging.LogManager;
import java.util.stream.Stream;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** Runs the named scenarios, or all, and prints the figures as Markdown. Progress goes to standard error. */
public final class Benchmarks {
    private static final String HEAP = "heap";

    private Benchmarks() {}

    public static void main(String... args) throws IOException, InterruptedException, RunnerException {
        LogManager.getLogManager().reset();
        List<String> known = Stream.concat(Arrays.stream(Scenario.values()).map(Benchmarks::word), Stream.of(HEAP))
                .toList();
        List<String> chosen = args.length == 0 ? known : List.of(args);
        if (!known.containsAll(chosen)) {
            System.err.println("Name any of these, or none for all: " + String.join(" ", known));
            System.exit(2);
        }
        // JMH passes on what its forks print, and Sentinel prints its settings.
        PrintStream report = System.out;
        System.setOut(new PrintStream("forks.log", StandardCharsets.UTF_8));
        List<Cost> costs = new ArrayList<>();
        for (Scenario scenario : Scenario.values()) {
            ControlPlane.savePolicyOf(scenario);
            for (Library library : chosen.contains(word(scenario)) ? scenario.libraries : List.<Library>of()) {
                costs.add(measure(scenario, library));
            }
        }
        Report.print(costs, report);
        if (chosen.contains(HEAP)) {
            System.err.println("Heap per guard...");
            report.printf(
                    "%n| Bytes a guard | Fusebox | Resilience4j | With Micrometer |%n| --- | --: | --: | --: |%n");
            for (HeapPerGuard.Use use : HeapPerGuard.Use.values()) {
                report.printf(
                        Locale.ROOT,
                        "| %s | %,d | %,d | %,d |%n",
                        use.title,
                        HeapPerGuard.fusebox(use),
                        HeapPerGuard.resilience4j(use),
                        HeapPerGuard.resilience4jWithMicrometer(use));
            }
        }
    }

    private static Cost measure(Scenario scenario, Library library) throws RunnerException {
        System.err.print(scenario.title + ": " + library.title + "... ");
        RunResult run = new Runner(new OptionsBuilder()
                        .include(CallBenchmark.class.getName())
                        .param("scenario", scenario.name())
                        .param("library", library.name())
                        .threads(scenario.threads)
                        .addProfiler(GCProfiler.class)
                        .shouldFailOnError(true)
                        .output(scenario + "-" + library + ".log")
                        .build())
                .runSingle();
        Result<?> time = run.getPrimaryResult();
        Result<?> allocation = run.getAggregatedResult().getSecondaryResults().get("gc.alloc.rate.norm");
        System.err.printf(Locale.ROOT, "%.1f ns%n", time.getScore());
        return new Cost(
                scenario,
                library,
                time.getScore(),
                time.getScoreError(),
                allocation == null ? Double.NaN : allocation.getScore());
    }

    private static String word(Scenario scenario) {
        return scenario.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
