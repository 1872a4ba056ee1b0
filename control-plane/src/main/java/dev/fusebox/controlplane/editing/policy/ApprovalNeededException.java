package dev.fusebox.controlplane.editing.policy;

import dev.fusebox.controlplane.access.token.Caller;
import java.util.List;

/** Rolls back a write that must wait for a second person, and carries it to where it is stored as a change request. */
public final class ApprovalNeededException extends RuntimeException {
    public final transient PolicyOperation operation;
    public final transient List<ProposedChange> changes;
    public final transient Caller author;

    ApprovalNeededException(PolicyOperation operation, List<ProposedChange> changes, Caller author) {
        super("The change needs a second person's approval", null, false, false);
        this.operation = operation;
        this.changes = changes;
        this.author = author;
    }
}
