package dev.fusebox.experiments.backoff;

import dev.fusebox.internal.retry.Delays;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.SplittableRandom;

/**
 * Clients that each need one successful write to an optimistically locked row. A client reads the row's version and
 * writes with it; if it is stale by then, the client waits and reads again.
 *
 * <p>The only events are arrivals at the server, since nothing else changes what another client sees.
 */
final class Contention {
    private static final int RUNS = 100;
    private static final double MEAN_MESSAGE_MILLIS = 10;
    private static final double MESSAGE_DEVIATION_MILLIS = 2;
    private static final double NANOS_PER_MILLI = 1e6;

    private record Event(double millis, Runnable action) {}

    private final Queue<Event> events = new PriorityQueue<>(Comparator.comparingDouble(Event::millis));
    private final Delays delays;
    private final SplittableRandom random;
    private double now;
    private int version;
    private int writes;
    private double lastSuccessHeard;

    private Contention(Delays delays, SplittableRandom random) {
        this.delays = delays;
        this.random = random;
    }

    static Cost meanCost(Delays delays, int clients, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        double calls = 0;
        double millis = 0;
        for (int run = 0; run < RUNS; run++) {
            Cost cost = new Contention(delays, random).run(clients);
            calls += cost.calls();
            millis += cost.millis();
        }
        return new Cost(calls / RUNS, millis / RUNS);
    }

    private Cost run(int clients) {
        for (int client = 0; client < clients; client++) {
            after(message(), new Client()::read);
        }
        for (Event event = events.poll(); event != null; event = events.poll()) {
            now = event.millis();
            event.action().run();
        }
        return new Cost(writes, lastSuccessHeard);
    }

    private void after(double millis, Runnable action) {
        events.add(new Event(now + millis, action));
    }

    private double message() {
        return Math.abs(random.nextGaussian(MEAN_MESSAGE_MILLIS, MESSAGE_DEVIATION_MILLIS));
    }

    private double replyAndNextRequest() {
        return message() + message();
    }

    private final class Client {
        private int retries;
        private long lastWaitNanos;

        void read() {
            int seen = version;
            after(replyAndNextRequest(), () -> write(seen));
        }

        void write(int seen) {
            writes++;
            if (seen == version) {
                version++;
                lastSuccessHeard = Math.max(lastSuccessHeard, now + message());
            } else {
                retries++;
                lastWaitNanos = delays.before(retries, lastWaitNanos, random.nextDouble());
                after(replyAndNextRequest() + lastWaitNanos / NANOS_PER_MILLI, this::read);
            }
        }
    }
}
