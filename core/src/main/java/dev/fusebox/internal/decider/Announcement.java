package dev.fusebox.internal.decider;

import dev.fusebox.internal.lease.FleetVerdict;
import java.util.Map;

/** A verdict for every instance of a service, with the trials that each may make, by its id. */
public record Announcement(String service, FleetVerdict verdict, Map<String, Integer> trials) {
    public FleetVerdict verdictFor(String instanceId) {
        return verdict.withTrials(trials.getOrDefault(instanceId, 0));
    }
}
