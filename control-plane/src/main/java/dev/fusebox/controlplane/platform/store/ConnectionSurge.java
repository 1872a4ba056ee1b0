package dev.fusebox.controlplane.platform.store;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.function.LongSupplier;

/** Whether agents are connecting faster than this replica admits them, as after its own start or another's death. Thread-safe. */
@Singleton
public class ConnectionSurge {
    /** Longer than the gaps between arrivals, as a fleet's backoffs run out. */
    static final Duration LINGERS = Duration.ofSeconds(2);

    /** Time enough for a fleet to return to a slow machine. */
    static final Duration START_UP = Duration.ofMinutes(1);

    /** About what it takes to save a change, or to send it to ten thousand agents. */
    static final Duration FOR_A_CHANGE = Duration.ofMillis(800);

    /** However many changes come, and whoever sends them, they get a quarter of the time and five seconds more. */
    private static final double MOST_SECONDS_YIELDED = 5;

    private static final double SHARE_YIELDED = 0.25;

    private final LongSupplier nanos;
    private final TokenBucket secondsToYield;
    private final long started;
    private volatile long until;
    private volatile long yieldsUntil;

    @Inject
    ConnectionSurge() {
        this(System::nanoTime);
    }

    ConnectionSurge(LongSupplier nanos) {
        this.nanos = nanos;
        started = nanos.getAsLong();
        until = started;
        yieldsUntil = started;
        secondsToYield = new TokenBucket(MOST_SECONDS_YIELDED, SHARE_YIELDED, nanos);
    }

    /** Agents are waiting. */
    public void extend() {
        until = nanos.getAsLong() + LINGERS.toNanos();
    }

    public boolean isOn() {
        return until - nanos.getAsLong() > 0;
    }

    /** A change is being saved or sent. */
    public synchronized void noteChange() {
        long end = nanos.getAsLong() + FOR_A_CHANGE.toNanos();
        long added = Math.min(FOR_A_CHANGE.toNanos(), end - yieldsUntil);
        if ((isOn() || isStartingUp()) && secondsToYield.take(added / 1e9, 0)) {
            yieldsUntil = end;
        }
    }

    /** Whether the work of taking in agents should stand still for a moment. */
    public boolean yieldsToChange() {
        return isOn() && yieldsUntil - nanos.getAsLong() > 0;
    }

    /** Only a replica that has just started postpones work. Any other has agents whose charts and alarms must stay current. */
    public boolean postponesWork() {
        return isOn() && isStartingUp();
    }

    private boolean isStartingUp() {
        return nanos.getAsLong() - started < START_UP.toNanos();
    }
}
