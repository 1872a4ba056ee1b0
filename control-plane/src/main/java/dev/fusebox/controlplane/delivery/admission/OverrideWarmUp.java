package dev.fusebox.controlplane.delivery.admission;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.fusebox.controlplane.editing.override.OverrideOrder;
import dev.fusebox.controlplane.editing.override.Overrides;
import dev.fusebox.controlplane.editing.override.Rankings;
import dev.fusebox.internal.policy.OverrideFields;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.util.Map;

/**
 * Loads what it can of an override's code before the port opens, after which that would compete with a returning fleet. It only
 * reads.
 */
@Singleton
class OverrideWarmUp {
    private final Overrides overrides;
    private final Rankings rankings;
    private final ObjectMapper json;

    OverrideWarmUp(Overrides overrides, Rankings rankings, ObjectMapper json) {
        this.overrides = overrides;
        this.rankings = rankings;
        this.json = json;
    }

    @Startup
    void run() {
        OverrideFields.scope(
                OverrideFields.START.read(Map.of("action", "force-open", "endpoint", "example/*", "reason", "None")));
        rankings.of(overrides.active());
        json.writerFor(OverrideOrder.class);
    }
}
