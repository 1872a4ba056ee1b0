package dev.fusebox.controlplane.editing.override;

import dev.fusebox.controlplane.platform.store.JobScheduler;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.time.Duration;

/** Takes expired overrides out of the store. */
@Startup
@Singleton
class ExpirySweeper {

    ExpirySweeper(Overrides overrides, JobScheduler jobs) {
        jobs.add("sweep up expired overrides", Duration.ofMillis(500), overrides::sweepExpired);
    }
}
