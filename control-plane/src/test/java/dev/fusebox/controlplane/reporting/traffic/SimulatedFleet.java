package dev.fusebox.controlplane.reporting.traffic;

import dev.fusebox.Guard;
import dev.fusebox.Policy;
import dev.fusebox.internal.endpoint.EndpointObserver;
import dev.fusebox.internal.engine.Engine;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.internal.time.Environment;
import dev.fusebox.internal.traffic.Traffic;
import io.micrometer.core.instrument.Timer;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.TreeMap;

/**
 * The agent's own engine, once for each instance, on a clock of the test's. Calls arrive at random, and one seed gives the same
 * calls with the same fates under any policy.
 */
public record SimulatedFleet(int instances, int seconds, double callsPerSecond, boolean idempotent, Odds failing) {
    public static final CircuitName CIRCUIT = new CircuitName("checkout", "payments/charge");

    private static final Instant ORIGIN = Instant.parse("2026-01-01T00:00:00Z");
    private static final int REPORT_SECONDS = 5;

    public interface Odds {
        double at(int instance, double second);
    }

    /** With no stack trace, which would take most of the time. */
    @SuppressWarnings("serial")
    private static final class Failure extends RuntimeException {
        Failure() {
            super(null, null, false, false);
        }
    }

    private static final class Time implements Environment {
        private record Task(long due, Runnable work) {}

        private final Queue<Task> tasks = new PriorityQueue<>(Comparator.comparingLong(Task::due));
        private long now;

        void advanceTo(long nanos) {
            while (!tasks.isEmpty() && tasks.peek().due() <= nanos) {
                Task next = tasks.remove();
                now = Math.max(now, next.due());
                next.work().run();
            }
            now = Math.max(now, nanos);
        }

        @Override
        public long nanos() {
            return now;
        }

        @Override
        public double random() {
            return 0.5;
        }

        @Override
        public void sleep(long nanos) {
            advanceTo(now + nanos);
        }

        @Override
        public Timer schedule(long delayNanos, Runnable task) {
            Task scheduled = new Task(now + delayNanos, task);
            tasks.add(scheduled);
            return () -> tasks.remove(scheduled);
        }

        @Override
        public void resume(Runnable task) {
            task.run();
        }

        @Override
        public void isolate(Runnable task) {
            task.run();
        }
    }

    /** The reports, merged into rows of so many seconds. A call takes from 10 to 20 ms. */
    public List<MergedReports> run(Policy policy, long seed, int rowSeconds) {
        Map<Integer, MergedReports> rows = new TreeMap<>();
        for (int instance = 0; instance < instances; instance++) {
            Time time = new Time();
            Engine engine = new Engine(CIRCUIT.service(), "pod-" + instance, time, EndpointObserver.NONE);
            engine.apply(List.of(new VersionedPolicy(policy, 1)), List.of());
            Guard plain = engine.guard(CIRCUIT.endpoint());
            Guard guard = idempotent ? plain.idempotent() : plain;
            SplittableRandom random = new SplittableRandom(seed * 1000 + instance);
            double arrival = 0;
            for (int due = 1 + random.nextInt(REPORT_SECONDS); due <= seconds; due += REPORT_SECONDS) {
                for (; arrival < due; arrival += random.nextExponential() / callsPerSecond) {
                    time.advanceTo((long) (arrival * 1e9));
                    call(
                            guard,
                            time,
                            random.nextLong(10_000_000, 20_000_000),
                            random.nextDouble() < failing.at(instance, arrival));
                }
                Traffic traffic = engine.endpoints().iterator().next().drainTraffic();
                if (traffic.hasAnything()) {
                    MergedReports report = MergedReports.of(
                            "pod-" + instance, ORIGIN.plusSeconds(due), REPORT_SECONDS * 1000L, traffic);
                    rows.merge(due / rowSeconds, report, MergedReports::plus);
                }
            }
        }
        return List.copyOf(rows.values());
    }

    private static void call(Guard guard, Time time, long takes, boolean fails) {
        try {
            guard.call(
                    () -> {
                        time.sleep(takes);
                        if (fails) {
                            throw new Failure();
                        }
                        return true;
                    },
                    cause -> false);
        } catch (Failure ignoredByThePolicy) {
            // It gets no fallback.
        }
    }
}
