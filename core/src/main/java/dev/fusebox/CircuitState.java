package dev.fusebox;

/** Whether calls are let through. This enum never grows. */
public enum CircuitState {
    /** Calls run. */
    CLOSED,
    /** Calls are rejected. */
    OPEN,
    /** A few trial calls run, and decide whether it closes or opens again. */
    HALF_OPEN
}
