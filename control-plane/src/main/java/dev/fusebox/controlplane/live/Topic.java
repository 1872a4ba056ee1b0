package dev.fusebox.controlplane.live;

/** A list that may have changed, named after its route. */
public enum Topic {
    POLICIES,
    OVERRIDES,
    CIRCUITS,
    AGENTS,
    ROLLOUTS,
    EVENTS
}
