package dev.fusebox.controlplane.editing.override;

import dev.fusebox.controlplane.reporting.history.EventType;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The CDI event for each step of an override. Its observers run in the step's own transaction.
 *
 * @param author null when it expired
 */
public record OverrideEvent(
        EventType type, OverrideOrder order, @Nullable String author, Instant time) {}
