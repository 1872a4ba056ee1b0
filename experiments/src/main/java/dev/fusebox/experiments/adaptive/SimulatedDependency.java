package dev.fusebox.experiments.adaptive;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.CompletableFuture;

/** Workers behind one queue. Like most servers, it does not learn that a caller has given up, and serves the call all the same. */
final class SimulatedDependency {
    /** The times are log-normal with this sigma, so their deviation is about half their mean. */
    private static final double SIGMA = 0.5;

    /** As a server's backlog does, it loses what comes when so many wait. */
    private static final int BACKLOG = 1000;

    private final Queue<CompletableFuture<Boolean>> waiting = new ArrayDeque<>();
    private final Scheduler time;
    private final Random random;
    private final double oddFactor;
    private Stage stage;
    private int busy;

    SimulatedDependency(Scene scene, Scheduler time, Random random) {
        this.time = time;
        this.random = random;
        this.oddFactor = scene.oddFactor();
        this.stage = scene.stages().get(0);
    }

    static double serviceTime(double mean, Random random) {
        return mean * Math.exp(SIGMA * random.nextGaussian() - SIGMA * SIGMA / 2);
    }

    void enter(Stage next) {
        stage = next;
        serve();
    }

    /** Cancelling the answer frees its caller, as closing a connection does. */
    CompletableFuture<Boolean> call() {
        CompletableFuture<Boolean> answer = new CompletableFuture<>() {
            @Override
            public boolean cancel(boolean interrupt) {
                return complete(false);
            }
        };
        if (waiting.size() < BACKLOG) {
            waiting.add(answer);
        }
        serve();
        return answer;
    }

    private void serve() {
        while (busy < stage.workers() && !waiting.isEmpty()) {
            CompletableFuture<Boolean> answer = waiting.remove();
            double usual = stage.latency() / (0.8 + 0.2 * oddFactor);
            double mean = random.nextInt(5) == 0 ? usual * oddFactor : usual;
            busy++;
            time.after(Scheduler.nanos(serviceTime(mean, random)), () -> {
                busy--;
                serve();
                answer.complete(true);
            });
        }
    }
}
