package dev.fusebox.experiments.adaptive;

import dev.fusebox.spi.TimeSource;
import java.time.Duration;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;

/** One run of a scene. Calls arrive at random, whatever became of the others. */
@SuppressWarnings("FutureReturnValueIgnored") // An answer never fails.
final class Simulation {
    /** The callers' clocks differ by up to this much either way, which is far more than under NTP. */
    private static final double CLOCK_ERROR = 0.05;

    private final Scheduler time = new Scheduler();
    private final Scene scene;
    private final Random arrivals;
    private final SimulatedDependency dependency;
    private final Trace trace;
    private final double highestRate;
    private Stage stage;

    private Simulation(Scene scene, long seed) {
        SplittableRandom seeds = new SplittableRandom(seed);
        this.scene = scene;
        arrivals = new Random(seeds.nextLong());
        dependency = new SimulatedDependency(scene, time, new Random(seeds.nextLong()));
        trace = new Trace(scene);
        highestRate = scene.stages().stream().mapToDouble(Stage::offered).max().orElseThrow();
        stage = scene.stages().get(0);
    }

    static Trace run(Scene scene, Limiter.Kind kind, long seed) {
        return new Simulation(scene, seed).run(kind);
    }

    private Trace run(Limiter.Kind kind) {
        scene.stages()
                .forEach(next -> time.after(Scheduler.nanos(next.from()), () -> {
                    stage = next;
                    dependency.enter(next);
                }));
        double timeOfDay = arrivals.nextDouble(86_400);
        for (int index = 0; index < scene.callers().size(); index++) {
            int caller = index;
            TimeSource clock = time.clock(Scheduler.nanos(timeOfDay + arrivals.nextDouble(-CLOCK_ERROR, CLOCK_ERROR)));
            time.after(Scheduler.nanos(scene.callers().get(caller).from()), () -> {
                Limiter limiter = kind.make().apply(clock, Duration.ofNanos(Scheduler.nanos(scene.timeout())));
                arrive(caller, limiter);
                if (caller == 0) {
                    watch(limiter);
                }
            });
        }
        time.runUntil(scene.end() + scene.timeout());
        return trace;
    }

    /** Arrivals at the highest rate are thinned to that of the moment, so that a change takes effect at once. */
    private void arrive(int caller, Limiter limiter) {
        Scene.Caller own = scene.callers().get(caller);
        if (time.seconds() >= Math.min(own.until(), scene.end())) {
            return;
        }
        if (arrivals.nextDouble(highestRate) < stage.offered()) {
            call(caller, limiter);
        }
        time.after(
                Scheduler.nanos(arrivals.nextExponential() / (highestRate * own.weight())),
                () -> arrive(caller, limiter));
    }

    private void call(int caller, Limiter limiter) {
        double made = time.seconds();
        trace.noteOffered((int) made);
        limiter.call(() -> {
            trace.noteSent((int) made);
            CompletableFuture<Boolean> answer = dependency.call();
            answer.thenAccept(good -> {
                if (good) {
                    trace.noteGood(caller, (int) made, time.seconds() - made);
                }
            });
            return answer;
        });
    }

    private void watch(Limiter limiter) {
        if (time.seconds() <= scene.end()) {
            trace.noteLimit((int) time.seconds(), limiter.limit());
            time.after(Scheduler.nanos(1), () -> watch(limiter));
        }
    }
}
