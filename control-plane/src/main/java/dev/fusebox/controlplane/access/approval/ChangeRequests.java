package dev.fusebox.controlplane.access.approval;

import dev.fusebox.controlplane.access.approval.ChangeRequest.ChangeStatus;
import dev.fusebox.controlplane.access.token.Caller;
import dev.fusebox.controlplane.access.token.DatabaseRestored;
import dev.fusebox.controlplane.access.token.Role;
import dev.fusebox.controlplane.editing.policy.ApprovalGate;
import dev.fusebox.controlplane.editing.policy.ChangeApproved;
import dev.fusebox.controlplane.editing.policy.PolicyOperation;
import dev.fusebox.controlplane.editing.policy.ProposedChange;
import dev.fusebox.controlplane.editing.revision.Revisions;
import dev.fusebox.controlplane.platform.api.ProblemException;
import dev.fusebox.controlplane.reporting.history.Details;
import dev.fusebox.controlplane.reporting.history.EventType;
import dev.fusebox.controlplane.reporting.history.NewEvent;
import dev.fusebox.controlplane.reporting.history.Timeline;
import io.quarkus.runtime.util.HashUtil;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.enterprise.event.Observes;
import jakarta.transaction.Transactional;
import jakarta.ws.rs.core.Response.Status;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Stores, approves and rejects change requests. Each step has its audit row, and is taken under the policy lock, so it happens once. */
@ApplicationScoped
@Transactional
class ChangeRequests {
    private static final int MOST_PENDING = 200;

    private final ChangeRequestRows rows;
    private final Approvers approvers;
    private final ApprovalGate gate;
    private final Revisions revisions;
    private final Timeline timeline;
    private final Event<ChangeRequested> news;
    private final Clock clock;

    ChangeRequests(
            ChangeRequestRows rows,
            Approvers approvers,
            ApprovalGate gate,
            Revisions revisions,
            Timeline timeline,
            Event<ChangeRequested> news,
            Clock clock) {
        this.rows = rows;
        this.approvers = approvers;
        this.gate = gate;
        this.revisions = revisions;
        this.timeline = timeline;
        this.news = news;
        this.clock = clock;
    }

    /** An author who asks for the same again, as a pipeline does, gets the request that waits already. */
    ChangeRequest submit(PolicyOperation operation, List<ProposedChange> changes, Caller author) {
        String digest =
                HashUtil.sha256(List.of(author.name(), operation, changes).toString());
        revisions.lockManyPolicies();
        Optional<ChangeRequest> waiting = rows.findPending(digest);
        if (waiting.isPresent()) {
            return waiting.get();
        }
        if (pending().size() >= MOST_PENDING) {
            throw new ProblemException(
                    Status.CONFLICT,
                    "The change needs approval, and " + MOST_PENDING
                            + " others are waiting, which is the limit; approve or reject some.");
        }
        ChangeRequest request = named(rows.add(operation, changes, author.name(), digest));
        audit(EventType.CHANGE_REQUESTED, request, author.name(), null);
        news.fire(new ChangeRequested(
                request,
                changes.stream()
                        .flatMap(ProposedChange::fleetWideScopes)
                        .distinct()
                        .toList()));
        return request;
    }

    ChangeRequest approve(long number, Caller approver) {
        ChangeRequest request = lockPending(number);
        PolicyOperation operation = rows.operationOf(number);
        List<ProposedChange> changes = rows.changesOf(number);
        approvers.obstacle(request, operation, changes, approver).ifPresent(ChangeRequests::forbid);
        audit(EventType.CHANGE_APPROVED, request, approver.name(), null);
        // The author's limits were checked when they asked.
        gate.letThrough(
                new ChangeApproved(operation, changes, new Caller(request.author(), Role.OPERATOR, null, null)));
        rows.decide(
                number,
                ChangeStatus.APPROVED,
                approver.name(),
                null,
                revisions.latest().number());
        return named(number);
    }

    ChangeRequest reject(long number, @Nullable String reason, Caller caller) {
        ChangeRequest request = lockPending(number);
        Approvers.lackOfRightToReject(rows.changesOf(number), caller).ifPresent(ChangeRequests::forbid);
        markRejected(request, caller.name(), reason);
        return named(number);
    }

    /** One that was waiting at the time of a backup may have been rejected since. */
    void rejectAll(@Observes DatabaseRestored restored) {
        pending().forEach(request -> markRejected(request, null, "It came from a backup"));
    }

    ChangeRequest named(long number) {
        return rows.find(number)
                .orElseThrow(
                        () -> new ProblemException(Status.NOT_FOUND, "There is no change request " + number + "."));
    }

    private List<ChangeRequest> pending() {
        return rows.before(Long.MAX_VALUE, ChangeStatus.PENDING, MOST_PENDING);
    }

    private ChangeRequest lockPending(long number) {
        revisions.lockManyPolicies();
        ChangeRequest request = named(number);
        request.whyClosed().ifPresent(sentence -> {
            throw new ProblemException(Status.CONFLICT, sentence);
        });
        return request;
    }

    private void markRejected(ChangeRequest request, @Nullable String by, @Nullable String reason) {
        rows.decide(request.number(), ChangeStatus.REJECTED, by, reason, null);
        audit(EventType.CHANGE_REJECTED, request, by, reason);
    }

    private void audit(EventType type, ChangeRequest request, @Nullable String author, @Nullable String reason) {
        String words = request.summary() + (reason == null ? "" : ". " + reason);
        timeline.record(NewEvent.housekeeping(
                type, clock.instant(), null, new Details.OfChangeRequest(author, request.number(), words)));
    }

    private static void forbid(String reason) {
        throw new ProblemException(Status.FORBIDDEN, reason);
    }
}
