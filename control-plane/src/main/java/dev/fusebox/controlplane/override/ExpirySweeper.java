package dev.fusebox.controlplane.override;

import dev.fusebox.controlplane.store.Chore;
import io.quarkus.runtime.Shutdown;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.time.Duration;

/** Takes expired overrides out of the store. */
@Singleton
class ExpirySweeper {
    private final Chore chore;

    ExpirySweeper(Overrides overrides) {
        chore = new Chore("sweep up expired overrides", Duration.ofMillis(500), overrides::sweepExpired);
    }

    @Startup
    void start() {
        chore.start();
    }

    @Shutdown
    void stop() {
        chore.stop();
    }
}
