package dev.fusebox.controlplane.delivery.admission;

import dev.fusebox.controlplane.platform.store.ConnectionSurge;
import dev.fusebox.controlplane.platform.store.JobScheduler;
import dev.fusebox.controlplane.platform.store.ScheduledJob;
import dev.fusebox.protocol.Wire;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Admits agents in two steps. A connection waits for its handshake, after which the agent says Hello and is sent its snapshot
 * and every later change. Its stream then waits to be welcomed, which releases its backlog, and to have its states and reports
 * read. Connections go first, since an agent that has no snapshot yet may be missing an override.
 *
 * <p>The pace needs no setting. Each group is timed on the event loops, where it queues behind all other work, and as much
 * time again passes before the next. So the loops never have more than a moment's work waiting.
 */
@Startup
@Singleton
public class Admission {
    private static final int GROUP = 40;

    /** However many connections wait, unless they are overdue. */
    private static final int FEWEST_STREAMS = 2;

    private static final int FEWEST_IN_SURGE = 10;

    /** After the port opens, every connection waits this long, which shows whether a fleet is returning. */
    private static final Duration TIME_TO_SEE_SURGE = Duration.ofMillis(250);

    /** Once a connection has waited this long, connections get all the time. An agent that gives up is slow to return. */
    private static final Duration OVERDUE = Wire.SILENCE.dividedBy(4);

    /** A cold server may take this long to read its first connection. The time to see a surge then counts from that. */
    private static final Duration FIRST_READ = Duration.ofSeconds(2);

    private static final Duration LONGEST_WAIT = Duration.ofMillis(500);

    private final AdmissionQueue<Applicant> connections = new AdmissionQueue<>(System::nanoTime);
    private final AdmissionQueue<Applicant> streams = new AdmissionQueue<>(System::nanoTime);
    private final AtomicLong roomToHold = new AtomicLong(Runtime.getRuntime().maxMemory() / 16);
    private final AtomicBoolean sawConnection = new AtomicBoolean();
    private final ConnectionSurge surge;
    private final ScheduledJob job;
    private volatile long opened = System.nanoTime();

    Admission(ConnectionSurge surge, JobScheduler jobs) {
        this.surge = surge;
        this.job = jobs.add("admit agents", Duration.ofMinutes(1), this::admitGroup);
    }

    /**
     * Returns true if the stream is admitted now, and otherwise calls it in its turn.
     *
     * @param behind whether the agent lacked its service's latest snapshot, so that a rollout waits for its answer
     */
    public boolean requestForStream(Applicant stream, boolean behind) {
        return request(streams, stream, behind);
    }

    /** Counts a message that a waiting stream keeps. Returns false once all of them together keep too much. */
    public boolean hold(long bytes) {
        return roomToHold.addAndGet(-bytes) >= 0;
    }

    /** For a stream that waits no longer, and the bytes that it kept. */
    public void removeStream(Applicant stream, long heldBytes) {
        streams.remove(stream);
        roomToHold.addAndGet(heldBytes);
    }

    /** The first thing that an operator does after an outage may well be an override, and its code is not loaded yet. */
    void portOpened() {
        opened = System.nanoTime();
        surge.noteChange();
    }

    boolean requestForConnection(Applicant connection) {
        if (!sawConnection.getAndSet(true) && System.nanoTime() - opened < FIRST_READ.toNanos()) {
            portOpened();
        }
        if (!hasJustOpened()) {
            return request(connections, connection, false);
        }
        connections.add(connection);
        job.nudge();
        return false;
    }

    void removeConnection(Applicant connection) {
        connections.remove(connection);
    }

    int waiting() {
        return connections.size() + streams.size();
    }

    private boolean request(AdmissionQueue<Applicant> queue, Applicant applicant, boolean behind) {
        if (queue.arrive(applicant, behind)) {
            return true;
        }
        job.nudge();
        return false;
    }

    private boolean hasJustOpened() {
        return System.nanoTime() - opened < TIME_TO_SEE_SURGE.toNanos();
    }

    private void admitGroup() {
        int waiting = waiting();
        if (waiting == 0) {
            return;
        }
        if (waiting >= FEWEST_IN_SURGE) {
            surge.extend();
        }
        if (!surge.yieldsToChange() && !hasJustOpened()) {
            boolean overdue = connections.longestWait().compareTo(OVERDUE) >= 0;
            List<Applicant> group = new ArrayList<>(connections.take(GROUP));
            if (!overdue) {
                group.addAll(streams.take(Math.max(FEWEST_STREAMS, GROUP - group.size())));
            }
            Duration taken = timeToAdmit(group);
            job.pause(overdue ? Duration.ZERO : taken);
        }
        job.nudge();
    }

    private static Duration timeToAdmit(List<Applicant> group) {
        long started = System.nanoTime();
        CountDownLatch admitted = new CountDownLatch(group.size());
        group.forEach(applicant -> applicant.admit(admitted::countDown));
        try {
            return admitted.await(LONGEST_WAIT.toNanos(), TimeUnit.NANOSECONDS)
                    ? Duration.ofNanos(System.nanoTime() - started)
                    : LONGEST_WAIT;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Duration.ZERO;
        }
    }
}
