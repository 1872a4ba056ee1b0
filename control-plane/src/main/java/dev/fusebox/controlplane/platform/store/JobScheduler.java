package dev.fusebox.controlplane.platform.store;

import io.quarkus.runtime.Shutdown;
import io.quarkus.runtime.Startup;
import jakarta.enterprise.inject.spi.ObserverMethod;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Starts and stops the background work with the server. A bean that adds some must be a {@link Startup} bean. */
@Singleton
public class JobScheduler {
    private final List<ScheduledJob> all = new CopyOnWriteArrayList<>();
    private final Outages outages;
    private final ConnectionSurge surge;

    JobScheduler(Outages outages, ConnectionSurge surge) {
        this.outages = outages;
        this.surge = surge;
    }

    /** The name completes "Cannot ...", as in "record the fleet". */
    public ScheduledJob add(String name, Duration interval, Runnable work) {
        ScheduledJob job = new ScheduledJob(name, interval, work, outages);
        all.add(job);
        return job;
    }

    /** The same for heavy work that can wait while a fleet returns to a replica that has just started. */
    public ScheduledJob addPostponable(String name, Duration interval, Runnable work) {
        ScheduledJob job = add(name, interval, work);
        job.skipWhile(surge::postponesWork);
        return job;
    }

    /** After the other start-up beans have been made. */
    @Startup(ObserverMethod.DEFAULT_PRIORITY + 1)
    void start() {
        all.forEach(ScheduledJob::start);
    }

    @Shutdown
    void stop() {
        all.forEach(ScheduledJob::finish);
        all.forEach(ScheduledJob::awaitEnd);
    }
}
