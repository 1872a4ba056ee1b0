package dev.fusebox.controlplane.traffic;

/** One service's use of one endpoint. */
public record CircuitName(String service, String endpoint) {}
