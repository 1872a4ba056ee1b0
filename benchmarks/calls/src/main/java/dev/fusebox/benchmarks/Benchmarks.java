package dev.fusebox.benchmarks;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.logging.LogManager;
import java.util.stream.Stream;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** Runs the named scenarios, or all, and prints the figures as Markdown. Progress goes to standard error. */
public final class Benchmarks {
    private static final String HEAP = "heap";
    private static final int FORKS = 3;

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
            if (chosen.contains(word(scenario))) {
                costs.addAll(measure(scenario));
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

    /** The libraries take turns, one fork each, so that a slow minute of the machine does not fall on only one of them. */
    private static List<Cost> measure(Scenario scenario) throws RunnerException {
        Map<Library, List<BenchmarkResult>> forks = new LinkedHashMap<>();
        for (int fork = 1; fork <= FORKS; fork++) {
            for (Library library : scenario.libraries) {
                forks.computeIfAbsent(library, first -> new ArrayList<>()).addAll(runFork(scenario, library, fork));
            }
        }
        return forks.entrySet().stream()
                .map(results -> costOf(scenario, results.getKey(), results.getValue()))
                .toList();
    }

    private static Collection<BenchmarkResult> runFork(Scenario scenario, Library library, int fork)
            throws RunnerException {
        System.err.print(scenario.title + ": " + library.title + "... ");
        RunResult run = new Runner(new OptionsBuilder()
                        .include(CallBenchmark.class.getName())
                        .param("scenario", scenario.name())
                        .param("library", library.name())
                        .threads(scenario.threads)
                        .addProfiler(GCProfiler.class)
                        .shouldFailOnError(true)
                        .output(scenario + "-" + library + "-" + fork + ".log")
                        .build())
                .runSingle();
        System.err.printf(Locale.ROOT, "%.1f ns%n", run.getPrimaryResult().getScore());
        return run.getBenchmarkResults();
    }

    private static Cost costOf(Scenario scenario, Library library, List<BenchmarkResult> forks) {
        RunResult run = new RunResult(forks.get(0).getParams(), forks);
        Result<?> time = run.getPrimaryResult();
        Result<?> allocation = run.getAggregatedResult().getSecondaryResults().get("gc.alloc.rate.norm");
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
