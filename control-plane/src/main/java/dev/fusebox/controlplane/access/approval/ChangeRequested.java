package dev.fusebox.controlplane.access.approval;

import dev.fusebox.internal.policy.Scope;
import java.util.List;

/** The CDI event that is fired within the transaction that stores a change request. */
public record ChangeRequested(ChangeRequest request, List<Scope> scopes) {}
