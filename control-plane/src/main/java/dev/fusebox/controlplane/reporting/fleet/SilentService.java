package dev.fusebox.controlplane.reporting.fleet;

import java.time.Instant;

/** A service with no instance left, whose last one did not say goodbye. It may be running with no link. */
public record SilentService(String service, Instant lastContact) {}
