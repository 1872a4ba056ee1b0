package dev.fusebox.controlplane.reporting.fleet;

/** How an agent stands to its service's current snapshot. Those that need attention come first. */
public enum AgentStatus {
    DIVERGED,
    REFUSED,
    UNREACHABLE,
    PENDING,
    PARTIAL,
    IN_SYNC,
    DEPARTED
}
