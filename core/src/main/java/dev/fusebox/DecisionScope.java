package dev.fusebox;

/** Who decides for a breaker or a rate limit. */
public enum DecisionScope {
    /** Each instance, from its own calls. */
    INSTANCE,
    /** The instances together, through the control plane. A call still never waits for it. */
    FLEET
}
