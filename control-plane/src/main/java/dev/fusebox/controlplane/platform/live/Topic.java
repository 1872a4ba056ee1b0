package dev.fusebox.controlplane.platform.live;

/** A list that may have changed, named after its route. */
public enum Topic {
    POLICIES,
    OVERRIDES,
    CIRCUITS,
    AGENTS,
    ROLLOUTS,
    EVENTS,
    FLEET,
    DIVERGENCE,
    TRAFFIC,
    NOTIFICATIONS;

    /** Those that follow from what agents say, or from their silence. */
    public static Topic[] ofAgents() {
        return new Topic[] {CIRCUITS, AGENTS, ROLLOUTS, FLEET};
    }
}
