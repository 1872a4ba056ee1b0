package dev.fusebox.controlplane.delivery.snapshot;

import java.util.Set;

/**
 * All that an agent's snapshot depends on. Agents with an equal one share a snapshot.
 *
 * @param lacking the capabilities that some policy needs, and that the agent has not declared
 */
record Recipient(String service, Set<String> lacking) {
    /** Stands for every service that nothing names. */
    Recipient ofAnyService() {
        return new Recipient("", lacking);
    }
}
