package dev.fusebox.experiments;

import dev.fusebox.Fusebox;
import dev.fusebox.GuardedHttpClient;
import dev.fusebox.HedgePolicy;
import dev.fusebox.Policy;
import dev.fusebox.experiments.report.Claim;
import dev.fusebox.experiments.report.Figure;
import dev.fusebox.experiments.report.Plot;
import dev.fusebox.experiments.report.Report;
import dev.fusebox.experiments.report.Table;
import dev.fusebox.experiments.rig.Server;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** One call in a hundred takes a second, and the rest 10 ms. Then every call becomes slow. No delay is configured. */
final class HedgingExperiment {
    private static final int PER_SECOND = 400;
    private static final int WARM_UP_CALLS = 2000;
    private static final int TAIL_CALLS = 12_000;
    private static final int SLOW_CALLS = 4000;

    /** The calls of one stretch, and the requests that the server got for them. */
    private record Stretch(List<Double> sortedMillis, long requests) {
        Figure percentile(double percent) {
            return Figure.millis(sortedMillis.get((int) Math.ceil(sortedMillis.size() * percent / 100) - 1));
        }

        Figure extraLoad() {
            return new Figure(100.0 * (double) (requests - sortedMillis.size()) / sortedMillis.size(), "%.2f%%");
        }
    }

    private record Run(String name, Stretch tail, Stretch slow, int leftRunning) {}

    private final AtomicLong requests = new AtomicLong();
    private final Random random = new Random(1001);
    private volatile boolean allSlow;

    private HedgingExperiment() {}

    static Report run() throws IOException, InterruptedException {
        Run plain = new HedgingExperiment().run("No hedge", HedgePolicy.disabled());
        Run hedged =
                new HedgingExperiment().run("hedge: {}", HedgePolicy.builder().build());
        List<Run> runs = List.of(plain, hedged);
        Table<Run> table = new Table<>(runs, Run::name)
                .row("Median", run -> run.tail().percentile(50))
                .row("99th percentile", run -> run.tail().percentile(99))
                .row("99.9th percentile", run -> run.tail().percentile(99.9))
                .row("Extra requests", run -> run.tail().extraLoad())
                .row(
                        "Extra requests once every call takes 100 ms",
                        run -> run.slow().extraLoad());
        List<Claim> claims = List.of(
                Claim.atMost("Hedging removes the tail", hedged.tail().percentile(99.9), 50),
                Claim.atMost("It costs few requests", hedged.tail().extraLoad(), 3),
                Claim.atMost(
                        "A dependency that is slow throughout gets no more than the share",
                        hedged.slow().extraLoad(),
                        2),
                Claim.atMost("No attempt is left running", Figure.count(hedged.leftRunning()), 0));
        Plot.Panel panel = new Plot.Panel(
                "Latency (ms, log scale)",
                Plot.Scale.LOGARITHMIC,
                runs.stream().map(HedgingExperiment::curve).toList());
        return new Report(
                table,
                new Plot("Hedging: one call in a hundred takes a second", "Percentile", List.of(), List.of(panel)),
                claims);
    }

    private static Plot.Series curve(Run run) {
        List<Plot.Point> points = IntStream.rangeClosed(9700, 9995)
                .mapToObj(step -> new Plot.Point(
                        step / 100.0, run.tail().percentile(step / 100.0).value()))
                .toList();
        return new Plot.Series(run.name(), points, true);
    }

    private Run run(String name, HedgePolicy hedge) throws IOException, InterruptedException {
        System.err.println("  " + name);
        Policy policy = Policy.builder("search", "*").hedge(hedge).build();
        try (Server server = new Server(200);
                Fusebox fusebox = Fusebox.builder("caller")
                        .policySource(controls -> controls.setPolicies(List.of(policy)))
                        .build()) {
            HttpRequest request =
                    HttpRequest.newBuilder(server.serve("search", this::answer)).build();
            HttpClient http = GuardedHttpClient.of(
                    fusebox,
                    HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build());
            send(http, request, WARM_UP_CALLS);
            Stretch tail = send(http, request, TAIL_CALLS);
            allSlow = true;
            Stretch slow = send(http, request, SLOW_CALLS);
            Thread.sleep(200);
            return new Run(name, tail, slow, fusebox.statistics().get(0).running());
        }
    }

    private String answer() throws InterruptedException {
        requests.incrementAndGet();
        Thread.sleep(allSlow ? 100 : random.nextInt(100) == 0 ? 1000 : 10);
        return "found";
    }

    private Stretch send(HttpClient http, HttpRequest request, int calls) throws InterruptedException {
        long before = requests.get();
        long started = System.nanoTime();
        List<CompletableFuture<Double>> millis = new ArrayList<>();
        for (int call = 0; call < calls; call++) {
            TimeUnit.NANOSECONDS.sleep(started + TimeUnit.SECONDS.toNanos(call) / PER_SECOND - System.nanoTime());
            long sent = System.nanoTime();
            millis.add(http.sendAsync(request, BodyHandlers.ofString())
                    .thenApply(response -> (System.nanoTime() - sent) / 1e6));
        }
        List<Double> sorted =
                millis.stream().map(CompletableFuture::join).sorted().toList();
        return new Stretch(sorted, requests.get() - before);
    }
}
