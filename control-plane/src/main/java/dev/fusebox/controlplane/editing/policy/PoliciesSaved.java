package dev.fusebox.controlplane.editing.policy;

import dev.fusebox.controlplane.access.token.Caller;
import dev.fusebox.controlplane.editing.revision.Revision;
import java.util.List;

/** The CDI event that is fired within the transaction that saves or deletes these policies. */
public record PoliciesSaved(List<String> names, Revision revision, Caller caller) {}
