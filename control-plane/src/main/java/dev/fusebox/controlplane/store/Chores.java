package dev.fusebox.controlplane.store;

import io.quarkus.runtime.Shutdown;
import io.quarkus.runtime.Startup;
import jakarta.enterprise.inject.spi.ObserverMethod;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Starts and stops the background work with the server. A bean that adds some must be a {@link Startup} bean. */
@Singleton
public class Chores {
    private final List<Chore> all = new CopyOnWriteArrayList<>();
    private final Outages outages;

    Chores(Outages outages) {
        this.outages = outages;
    }

    /** The name completes "Cannot ...", as in "record the fleet". */
    public Chore add(String name, Duration interval, Runnable work) {
        Chore chore = new Chore(name, interval, work, outages);
        all.add(chore);
        return chore;
    }

    /** After the other start-up beans have been made. */
    @Startup(ObserverMethod.DEFAULT_PRIORITY + 1)
    void start() {
        all.forEach(Chore::start);
    }

    @Shutdown
    void stop() {
        all.forEach(Chore::finish);
        all.forEach(Chore::awaitEnd);
    }
}
