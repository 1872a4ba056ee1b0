package dev.fusebox.experiments.fleet;

import dev.fusebox.CallRejectedException;
import dev.fusebox.Guard;
import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.IntPredicate;

/** Every instance's calls to one endpoint. The dependency is a function in this process, which notes when each attempt reaches it. */
@SuppressWarnings("FutureReturnValueIgnored") // The calls go on until the timer is shut down.
final class Calls implements AutoCloseable {
    /** The time is that of {@link #now}. */
    record Attempt(double time, int instance, boolean failed) {}

    private static final long ORIGIN = System.nanoTime();

    final List<Guard> guards;

    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private final Queue<Attempt> attempts = new ConcurrentLinkedQueue<>();
    private final AtomicIntegerArray rejected;
    private final boolean atRandom;
    private volatile double[] perSecond;
    private volatile IntPredicate fails = instance -> false;

    /** At a steady pace each gap is within 5% of the mean. At random the gaps are exponential. */
    Calls(Agents agents, String endpoint, boolean atRandom, double... perSecond) {
        this.guards = agents.all().stream().map(agent -> agent.guard(endpoint)).toList();
        this.rejected = new AtomicIntegerArray(guards.size());
        this.atRandom = atRandom;
        this.perSecond = perSecond.clone();
        for (int instance = 0; instance < guards.size(); instance++) {
            callAt(instance, now() + ThreadLocalRandom.current().nextDouble() / perSecond[instance]);
        }
    }

    /** In seconds. */
    static double now() {
        return (System.nanoTime() - ORIGIN) / 1e9;
    }

    static void sleep(double seconds) throws InterruptedException {
        TimeUnit.NANOSECONDS.sleep((long) (seconds * 1e9));
    }

    static double[] each(int instances, double perSecond) {
        double[] rates = new double[instances];
        Arrays.fill(rates, perSecond);
        return rates;
    }

    /** Each instance takes up its new rate after its next call. */
    void changeTo(double... rates) {
        perSecond = rates.clone();
    }

    void failFor(IntPredicate instances) {
        fails = instances;
    }

    /** In order. */
    List<Attempt> between(double from, double to) {
        return attempts.stream()
                .filter(attempt -> attempt.time() >= from && attempt.time() < to)
                .sorted(Comparator.comparingDouble(Attempt::time))
                .toList();
    }

    int rejected(int instance) {
        return rejected.get(instance);
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }

    private void callAt(int instance, double time) {
        timer.schedule(() -> call(instance, time), (long) ((time - now()) * 1e9), TimeUnit.NANOSECONDS);
    }

    private void call(int instance, double due) {
        guards.get(instance).callAsync(() -> answer(instance)).exceptionally(thrown -> {
            rejected.addAndGet(instance, thrown instanceof CallRejectedException ? 1 : 0);
            return "";
        });
        double draw = ThreadLocalRandom.current().nextDouble();
        callAt(instance, due + (atRandom ? -Math.log(1 - draw) : 0.95 + draw / 10) / perSecond[instance]);
    }

    private CompletableFuture<String> answer(int instance) {
        Attempt attempt = new Attempt(now(), instance, fails.test(instance));
        attempts.add(attempt);
        return attempt.failed()
                ? CompletableFuture.failedFuture(new IOException("down"))
                : CompletableFuture.completedFuture("");
    }
}
