package dev.fusebox.controlplane.editing.policy;

import dev.fusebox.controlplane.access.token.Caller;
import jakarta.enterprise.event.Event;
import jakarta.inject.Singleton;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.util.List;

/** Stops the writes that need a second person. Every write of a policy or a canary passes it, inside its transaction. */
@Singleton
public class ApprovalGate {
    private final ApprovalSetting setting;
    private final TransactionSynchronizationRegistry transaction;
    private final Event<ChangeApproved> approvals;

    ApprovalGate(
            ApprovalSetting setting, TransactionSynchronizationRegistry transaction, Event<ChangeApproved> approvals) {
        this.setting = setting;
        this.transaction = transaction;
        this.approvals = approvals;
    }

    /** Throws an {@link ApprovalNeededException} if the write must wait. */
    public void check(PolicyOperation operation, List<ProposedChange> changes, Caller author) {
        if (setting.isOn()
                && operation.kind() != PolicyOperation.Kind.ROLLBACK
                && transaction.getResource(ApprovalGate.class) == null
                && changes.stream()
                        .flatMap(ProposedChange::fleetWideScopes)
                        .findAny()
                        .isPresent()) {
            throw new ApprovalNeededException(operation, changes, author);
        }
    }

    /** Makes a write that waited. The caller holds the policy lock, and has checked that nothing it is based on has changed. */
    public void letThrough(ChangeApproved approved) {
        transaction.putResource(ApprovalGate.class, true);
        approvals.fire(approved);
    }
}
