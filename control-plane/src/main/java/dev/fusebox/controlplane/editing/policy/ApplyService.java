package dev.fusebox.controlplane.editing.policy;

import dev.fusebox.controlplane.access.token.Caller;
import dev.fusebox.controlplane.editing.policy.Planner.Mark;
import dev.fusebox.controlplane.editing.policy.Planner.Work;
import dev.fusebox.controlplane.editing.policy.PolicyOperation.Kind;
import dev.fusebox.controlplane.editing.revision.Revisions;
import dev.fusebox.controlplane.platform.api.ProblemException;
import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.internal.policy.Scope;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.transaction.Transactional;
import jakarta.ws.rs.core.Response.Status;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongConsumer;

/** Makes the store equal to a list of policies, in one transaction and one revision. */
@ApplicationScoped
@Transactional
class ApplyService {
    private final Planner planner;
    private final Revisions revisions;
    private final PolicyWriter writer;
    private final VersionRows versions;
    private final Sql sql;

    ApplyService(Planner planner, Revisions revisions, PolicyWriter writer, VersionRows versions, Sql sql) {
        this.versions = versions;
        this.planner = planner;
        this.revisions = revisions;
        this.writer = writer;
        this.sql = sql;
    }

    Plan diff(ApplyRequest request) {
        Work work = planner.plan(request);
        writer.checkRivals(work.changes());
        return work.plan();
    }

    Plan apply(ApplyRequest request, Caller caller) {
        revisions.lockManyPolicies();
        Work work = planner.plan(request);
        if (request.planId() != null && !request.planId().equals(work.plan().planId())) {
            throw new StalePreviewException(work.plan());
        }
        if (!request.byHand()) {
            if (!request.overwrite()) {
                refuseToOverwrite(work.plan());
            }
            mark(work.adopted().stream()
                    .filter(stored -> caller.mayWritePolicy(Scope.of(Objects.requireNonNull(stored.policy()))))
                    .map(stored -> new Mark(stored.name(), stored.revision()))
                    .toList());
        }
        if (work.changes().isEmpty()) {
            return work.plan();
        }
        return work.plan().savedAs(write(work.changes(), request.byHand() ? Kind.EDIT : Kind.APPLY, caller));
    }

    /** An approved edit of one policy is an apply by hand of that policy. */
    void makeApproved(@Observes ChangeApproved approved) {
        Kind kind = approved.operation().kind();
        if (kind == Kind.EDIT || kind == Kind.APPLY) {
            Map<String, PolicyVersion> latest = versions.latestOf(
                    approved.changes().stream().map(ProposedChange::name).toList());
            List<Change> changes = approved.changes().stream()
                    .map(change -> new Change(change.name(), latest.get(change.name()), change.after(), null))
                    .toList();
            write(changes, kind, approved.author());
        }
    }

    /** Gives the revision. */
    private long write(List<Change> changes, Kind kind, Caller caller) {
        LongConsumer writeMarks = revision -> {
            if (kind == Kind.APPLY) {
                mark(changes.stream()
                        .map(change -> new Mark(change.name(), revision))
                        .toList());
            }
        };
        return writer.write(changes, PolicyOperation.of(kind), caller, writeMarks)
                .get(0)
                .revision();
    }

    private void mark(List<Mark> marks) {
        sql.update("""
                insert into policy_applied select * from jsonb_to_recordset(?::jsonb) as given (name text, revision bigint)
                on conflict (name) do update set revision = excluded.revision
                """, marks);
    }

    private static void refuseToOverwrite(Plan plan) {
        List<String> edited = plan.changes().stream()
                .filter(change -> change.overwrites() != null)
                .map(Plan.PlannedChange::name)
                .toList();
        if (!edited.isEmpty()) {
            String more = edited.size() > 1 ? " and " + (edited.size() - 1) + " more" : "";
            throw new ProblemException(
                    Status.CONFLICT,
                    "overwrite is needed, since this would undo an edit by hand to " + edited.get(0) + more,
                    "overwrite");
        }
    }
}
