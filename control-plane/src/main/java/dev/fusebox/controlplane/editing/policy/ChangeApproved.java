package dev.fusebox.controlplane.editing.policy;

import dev.fusebox.controlplane.access.token.Caller;
import java.util.List;

/** The CDI event for a write that a second person has approved. Whoever knows its kind makes it, in the same transaction. */
public record ChangeApproved(PolicyOperation operation, List<ProposedChange> changes, Caller author) {}
