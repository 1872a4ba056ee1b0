package dev.fusebox.controlplane.override;

import dev.fusebox.controlplane.store.Chores;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.time.Duration;

/** Takes expired overrides out of the store. */
@Startup
@Singleton
class ExpirySweeper {

    ExpirySweeper(Overrides overrides, Chores chores) {
        chores.add("sweep up expired overrides", Duration.ofMillis(500), overrides::sweepExpired);
    }
}
