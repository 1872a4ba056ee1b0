package dev.fusebox.controlplane.history;

/** What happened. */
public enum EventType {
    TRANSITION,
    POLICY_CREATED,
    POLICY_UPDATED,
    POLICY_ROLLED_BACK,
    POLICY_DELETED,
    OVERRIDE_STARTED,
    OVERRIDE_CHANGED,
    OVERRIDE_RELEASED,
    OVERRIDE_EXPIRED,
    RESET
}
