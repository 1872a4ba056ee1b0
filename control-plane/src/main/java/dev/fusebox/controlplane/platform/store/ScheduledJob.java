package dev.fusebox.controlplane.platform.store;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jboss.logging.Logger;

/** Work that a thread of its own repeats, at an interval or sooner when nudged. It outlives any failure, and logs a run of them once. */
public final class ScheduledJob {
    private static final Logger LOG = Logger.getLogger(ScheduledJob.class);
    private static final Duration SHORTEST_PAUSE = Duration.ofMillis(20);
    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofMillis(300);
    private static final Duration PATIENCE_AT_STOP = Duration.ofSeconds(3);

    private final Semaphore nudges = new Semaphore(0);
    private final String name;
    private final Duration interval;
    private final Runnable work;
    private final Outages outages;
    private final Thread thread;
    private volatile boolean stopped;
    private volatile BooleanSupplier skipped = () -> false;
    private boolean failing;
    private Duration pause = Duration.ZERO;

    ScheduledJob(String name, Duration interval, Runnable work, Outages outages) {
        this.outages = outages;
        this.name = name;
        this.interval = interval;
        this.work = work;
        this.thread = new Thread(this::repeat, "fusebox: " + name);
        thread.setDaemon(true);
    }

    void start() {
        thread.start();
    }

    /** Nudges that come close together share one run. */
    public void nudge() {
        nudges.release();
    }

    /** For the work itself to call: the next run comes no sooner, even if it is nudged. */
    public void pause(Duration atLeast) {
        pause = atLeast;
    }

    /** The last run is never skipped. */
    public void skipWhile(BooleanSupplier condition) {
        skipped = condition;
    }

    /** Asks for one last run. */
    void finish() {
        stopped = true;
        nudge();
    }

    void awaitEnd() {
        try {
            thread.join(PATIENCE_AT_STOP.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void repeat() {
        try {
            boolean last = false;
            while (!last) {
                if (nudges.tryAcquire(interval.toMillis(), TimeUnit.MILLISECONDS)) {
                    nudges.drainPermits();
                }
                last = stopped;
                pause = Duration.ZERO;
                if (last || !skipped.getAsBoolean()) {
                    runOnce();
                }
                Duration least = failing && !last ? PAUSE_AFTER_FAILURE : SHORTEST_PAUSE;
                Thread.sleep(Math.max(least.toMillis(), last ? 0 : pause.toMillis()));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void runOnce() {
        try {
            work.run();
            if (failing) {
                LOG.infof("Can %s again", name);
            }
            failing = false;
        } catch (RuntimeException | Error e) {
            if (!failing) {
                outages.describe(e)
                        .ifPresentOrElse(
                                outage -> LOG.warnf("Cannot %s while the database is unavailable: %s", name, outage),
                                () -> LOG.errorf(e, "Cannot %s", name));
            }
            failing = true;
        }
    }
}
