package dev.fusebox.experiments.adaptive;

import dev.fusebox.Registration;
import dev.fusebox.spi.TimeSource;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Simulated time, in nanoseconds. Events run in order on one thread. */
final class Scheduler {
    private static final class Event implements Registration {
        final long due;
        final long order;

        @Nullable
        Runnable task;

        Event(long due, long order, Runnable task) {
            this.due = due;
            this.order = order;
            this.task = task;
        }

        @Override
        public void close() {
            task = null;
        }
    }

    private final Queue<Event> events = new PriorityQueue<>((one, other) ->
            one.due != other.due ? Long.compare(one.due, other.due) : Long.compare(one.order, other.order));
    private long now;
    private long scheduled;

    static long nanos(double seconds) {
        return Math.round(seconds * 1e9);
    }

    long now() {
        return now;
    }

    double seconds() {
        return now / 1e9;
    }

    Registration after(long delay, Runnable task) {
        Event event = new Event(now + delay, scheduled++, task);
        events.add(event);
        return event;
    }

    void runUntil(double seconds) {
        long end = nanos(seconds);
        while (!events.isEmpty() && events.element().due <= end) {
            Event event = events.remove();
            now = event.due;
            if (event.task != null) {
                event.task.run();
            }
        }
        now = end;
    }

    /** The time as a host sees it whose clock is this far ahead. */
    TimeSource clock(long ahead) {
        return new TimeSource() {
            @Override
            public long nanos() {
                return now + ahead;
            }

            @Override
            public void sleep(long nanos) {
                throw new UnsupportedOperationException("No simulated call blocks");
            }

            @Override
            public Registration schedule(long delay, Runnable task) {
                return after(delay, task);
            }
        };
    }
}
