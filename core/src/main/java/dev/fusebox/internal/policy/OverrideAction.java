package dev.fusebox.internal.policy;

/** What an override does. */
public enum OverrideAction {
    FORCE_OPEN,
    FORCE_CLOSE,
    NO_RETRIES
}
