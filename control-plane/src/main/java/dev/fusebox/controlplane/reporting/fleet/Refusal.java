package dev.fusebox.controlplane.reporting.fleet;

import org.jspecify.annotations.Nullable;

/** A policy or an override that an agent could not fully understand, and does not run. */
public record Refusal(@Nullable String policy, @Nullable String overrideId, String reason) {}
