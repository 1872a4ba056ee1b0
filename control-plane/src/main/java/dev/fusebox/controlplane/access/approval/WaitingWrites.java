package dev.fusebox.controlplane.access.approval;

import dev.fusebox.controlplane.editing.policy.ApprovalNeededException;
import dev.fusebox.controlplane.platform.api.Problem;
import dev.fusebox.controlplane.platform.api.ProblemException;
import dev.fusebox.controlplane.platform.api.Problems;
import dev.fusebox.controlplane.platform.live.Changes;
import dev.fusebox.controlplane.platform.live.Topic;
import jakarta.ws.rs.core.Response;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;

/** Turns a write that the gate has stopped into a change request, whichever route it came by. */
public class WaitingWrites {
    private final ChangeRequests requests;
    private final Changes changes;
    private final Problems problems;

    WaitingWrites(ChangeRequests requests, Changes changes, Problems problems) {
        this.requests = requests;
        this.changes = changes;
        this.problems = problems;
    }

    /** The write's transaction has been rolled back by now. What a mapper throws would reach no other mapper. */
    @ServerExceptionMapper
    public Response store(ApprovalNeededException write) {
        try {
            ChangeRequest request = requests.submit(write.operation, write.changes, write.author);
            changes.announce(Topic.POLICIES, Topic.EVENTS);
            return Problems.respond(Problem.awaitingApproval(request.number()));
        } catch (ProblemException e) {
            return problems.stated(e);
        } catch (RuntimeException e) {
            return problems.unexpected(e);
        }
    }
}
