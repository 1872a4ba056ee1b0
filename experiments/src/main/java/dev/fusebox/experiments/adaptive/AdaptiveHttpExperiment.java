package dev.fusebox.experiments.adaptive;

import dev.fusebox.BulkheadFullException;
import dev.fusebox.CallTimeoutException;
import dev.fusebox.Fusebox;
import dev.fusebox.GuardedHttpClient;
import dev.fusebox.Policy;
import dev.fusebox.experiments.report.Claim;
import dev.fusebox.experiments.report.Figure;
import dev.fusebox.experiments.report.Report;
import dev.fusebox.experiments.report.Table;
import dev.fusebox.experiments.rig.Server;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** Two of the scenes in real time: a thread for each call, the JDK's guarded client, and an HTTP server. */
public final class AdaptiveHttpExperiment {
    private static final int SERVER_THREADS = 600;
    private static final long SEED = 1001;

    private record Run(String name, Scene scene, Trace trace) {
        Score score() {
            return Score.of(scene, trace);
        }
    }

    private AdaptiveHttpExperiment() {}

    public static Report run() throws IOException, InterruptedException {
        Run bursts = run("Bursts", Scenes.bursts("Bursts", 20, 180, 1, 40));
        Run halves = run("Capacity halves, then returns", Scenes.CAPACITY_HALVES);
        Table<Run> table = new Table<>(List.of(halves, bursts), Run::name)
                .row(
                        "Good calls, of those possible",
                        run -> Figure.percent(run.score().good(), 1))
                .row(
                        "Their mean latency, in times the unloaded",
                        run -> new Figure(run.score().latency(), "%.2f"))
                .row("Rejected", run -> new Figure(100 * run.score().rejected(), "%.2f%%"));
        List<Claim> claims = List.of(
                Claim.atLeast(
                        "From 5 s after each change, most of the possible calls are good",
                        Figure.percent(halves.score().good(), 1),
                        90),
                Claim.atMost(
                        "Their latency is within twice the unloaded",
                        new Figure(halves.score().latency(), "%.2f"),
                        2),
                Claim.atMost(
                        "Bursts are not rejected",
                        new Figure(100 * bursts.score().rejected(), "%.2f%%"),
                        0.1));
        return new Report(
                table,
                Trace.plot(
                        "The adaptive bulkhead against an HTTP server",
                        halves.scene(),
                        Map.of("Fusebox", halves.trace())),
                claims);
    }

    private static Run run(String name, Scene scene) throws IOException, InterruptedException {
        System.err.println("  " + name);
        Policy policy = Limiters.policy(Duration.ofNanos(Scheduler.nanos(scene.timeout())), Limiters.adaptive());
        Random random = new Random(SEED);
        Workers workers = new Workers(random);
        Trace trace = new Trace(scene);
        ExecutorService threads = Executors.newCachedThreadPool();
        try (Server server = new Server(SERVER_THREADS);
                Fusebox fusebox = Fusebox.builder("caller")
                        .policySource(controls -> controls.setPolicies(List.of(policy)))
                        .build()) {
            HttpRequest request =
                    HttpRequest.newBuilder(server.serve("call", workers::serve)).build();
            HttpClient plain =
                    HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
            HttpClient http = GuardedHttpClient.of(fusebox, plain).naming(any -> "dependency/call");
            workers.enter(scene.stageAt(0));
            plain.send(request, BodyHandlers.discarding());
            long started = System.nanoTime();
            for (double due = 0;
                    due < scene.end();
                    due += random.nextExponential() / scene.stageAt(due).offered()) {
                TimeUnit.NANOSECONDS.sleep(started + Scheduler.nanos(due) - System.nanoTime());
                int second = (int) due;
                workers.enter(scene.stageAt(due));
                trace.noteLimit(
                        second,
                        fusebox.guard("dependency/call")
                                .statistics()
                                .bulkheadLimit()
                                .orElseThrow());
                threads.execute(() -> call(http, request, trace, second));
            }
            threads.shutdown();
            threads.awaitTermination(1, TimeUnit.MINUTES);
        }
        return new Run(name, scene, trace);
    }

    private static void call(HttpClient http, HttpRequest request, Trace trace, int second) {
        long started = System.nanoTime();
        trace.noteOffered(second);
        try {
            http.send(request, BodyHandlers.discarding());
            trace.noteGood(0, second, (System.nanoTime() - started) / 1e9);
        } catch (BulkheadFullException rejected) {
            return;
        } catch (IOException | InterruptedException | CallTimeoutException e) {
            // It was sent, and is not good.
        }
        trace.noteSent(second);
    }
}
