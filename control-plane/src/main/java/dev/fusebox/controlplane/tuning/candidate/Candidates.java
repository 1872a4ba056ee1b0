package dev.fusebox.controlplane.tuning.candidate;

import dev.fusebox.Policy;
import dev.fusebox.controlplane.access.token.Caller;
import dev.fusebox.controlplane.editing.policy.ApprovalGate;
import dev.fusebox.controlplane.editing.policy.Policies;
import dev.fusebox.controlplane.editing.policy.PoliciesChanging;
import dev.fusebox.controlplane.editing.policy.PoliciesSaved;
import dev.fusebox.controlplane.editing.policy.PolicyOperation;
import dev.fusebox.controlplane.editing.policy.PolicyOperation.Kind;
import dev.fusebox.controlplane.editing.policy.PolicyVersion;
import dev.fusebox.controlplane.editing.policy.ProposedChange;
import dev.fusebox.controlplane.editing.revision.Revision;
import dev.fusebox.controlplane.editing.revision.Revisions;
import dev.fusebox.controlplane.platform.api.ProblemException;
import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.controlplane.reporting.history.Details;
import dev.fusebox.controlplane.reporting.history.EventType;
import dev.fusebox.controlplane.reporting.history.NewEvent;
import dev.fusebox.controlplane.reporting.history.Timeline;
import dev.fusebox.internal.format.Choices;
import dev.fusebox.internal.format.InvalidFieldException;
import dev.fusebox.internal.format.Texts;
import dev.fusebox.internal.format.Values;
import dev.fusebox.internal.policy.CandidateMode;
import dev.fusebox.internal.policy.KnownParts;
import dev.fusebox.internal.policy.Scope;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.enterprise.event.Observes;
import jakarta.transaction.Transactional;
import jakarta.ws.rs.core.Response.Status;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Starts, changes and ends candidates. Each step is a revision and an audit row, taken under the policy lock, so it happens once. */
@ApplicationScoped
@Transactional
public class Candidates {
    private static final int LIMIT = 50;

    private final Policies policies;
    private final Revisions revisions;
    private final Timeline timeline;
    private final Sql sql;
    private final ApprovalGate approval;
    private final Event<CandidateSpreading> spreading;

    Candidates(
            Policies policies,
            Revisions revisions,
            Timeline timeline,
            Sql sql,
            ApprovalGate approval,
            Event<CandidateSpreading> spreading) {
        this.approval = approval;
        this.spreading = spreading;
        this.policies = policies;
        this.revisions = revisions;
        this.timeline = timeline;
        this.sql = sql;
    }

    /** A candidate as agents need it, whatever release started it. */
    public record Stored(
            long version, String mode, Map<String, Object> definition, double percent, Map<String, String> labels) {}

    /** By name. */
    public List<Stored> forAgents() {
        return sql.query(
                Stored.class, "select version, mode, definition, percent, labels from candidate order by name");
    }

    /** By name. One in a mode that this release does not know is left to newer replicas. */
    public List<Candidate> all() {
        return sql.query(Candidate.class, """
                select name, version, mode, definition as policy, percent, labels, auto_abort as "autoAbort", author,
                       started_at as "startedAt", since, revision,
                       not exists (select from policy where policy.name = candidate.name) as "newPolicy"
                from candidate where ?::jsonb @> to_jsonb(mode) order by name
                """, Choices.words(CandidateMode.class));
    }

    public Candidate named(String name) {
        return all().stream()
                .filter(candidate -> candidate.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new ProblemException(
                        Status.NOT_FOUND,
                        "Policy " + Texts.clean(name, Texts.MAX_NAME) + " has no shadow and no canary."));
    }

    /** Does nothing if it has ended or changed since it was judged, as by another replica. */
    public void abortByItself(Candidate judged, String reason) {
        revisions.lockPolicies();
        if (all().contains(judged)) {
            end(judged, issue(judged.draft()), null, reason);
        }
    }

    Candidate start(Values request, Caller caller) {
        Policy draft = request.get(CandidateFields.POLICY);
        caller.checkMayWritePolicy(Scope.of(draft));
        revisions.lockPolicies();
        if (policies.find(draft.name()).isPresent()) {
            checkAgainstLive(draft, request.find(CandidateFields.BASED_ON));
        } else {
            CandidateFields.checkNewPolicy(request);
        }
        ProposedChange proposed = policies.propose(draft);
        checkRoom(draft);
        announceSpreading(draft, request.get(CandidateFields.MODE));
        if (request.get(CandidateFields.MODE) == CandidateMode.CANARY) {
            approval.check(
                    new PolicyOperation(Kind.CANARY_START, null, CandidateFields.audience(request)),
                    List.of(proposed),
                    caller);
        }
        Revision revision = issue(draft);
        Candidate started = new Candidate(
                draft.name(),
                policies.reserveVersion(proposed),
                request.get(CandidateFields.MODE),
                draft.toMap(),
                request.find(CandidateFields.PERCENT).orElse(100.0),
                request.find(CandidateFields.LABELS).orElse(Map.of()),
                request.find(CandidateFields.AUTO_ABORT).orElse(false),
                caller.name(),
                revision.createdAt(),
                revision.createdAt(),
                revision.number(),
                proposed.before() == null);
        return store(
                started,
                started.mode() == CandidateMode.SHADOW ? EventType.SHADOW_STARTED : EventType.CANARY_STARTED,
                revision,
                caller);
    }

    /** A shadow that is given an audience becomes a canary. */
    Candidate change(String name, @Nullable Long version, Values request, Caller caller) {
        Candidate old = lock(name, version, caller);
        boolean losesItsLabels = !old.labels().isEmpty()
                && request.find(CandidateFields.LABELS).filter(Map::isEmpty).isPresent();
        if (old.mode() == CandidateMode.SHADOW || losesItsLabels) {
            CandidateFields.checkAudience(request);
        }
        boolean spreads = old.mode() == CandidateMode.SHADOW
                || request.find(CandidateFields.PERCENT)
                        .filter(percent -> percent > old.percent())
                        .isPresent()
                || request.find(CandidateFields.LABELS)
                        .filter(labels ->
                                !labels.entrySet().containsAll(old.labels().entrySet()))
                        .isPresent();
        if (spreads) {
            announceSpreading(old.draft(), CandidateMode.CANARY);
        }
        if (spreads
                || (old.autoAbort() && !request.find(CandidateFields.AUTO_ABORT).orElse(true))) {
            approval.check(
                    old.operation(Kind.CANARY_CHANGE, CandidateFields.audience(request)),
                    List.of(policies.propose(old.draft())),
                    caller);
        }
        Revision revision = issue(old.draft());
        Candidate changed = new Candidate(
                name,
                old.version(),
                CandidateMode.CANARY,
                old.policy(),
                request.find(CandidateFields.PERCENT).orElse(old.percent()),
                request.find(CandidateFields.LABELS).orElse(old.labels()),
                request.find(CandidateFields.AUTO_ABORT).orElse(old.autoAbort()),
                old.author(),
                old.startedAt(),
                revision.createdAt(),
                revision.number(),
                old.newPolicy());
        return store(
                changed,
                old.mode() == CandidateMode.SHADOW ? EventType.CANARY_STARTED : EventType.CANARY_CHANGED,
                revision,
                caller);
    }

    PolicyVersion promote(String name, @Nullable Long version, Caller caller) {
        Candidate candidate = lock(name, version, caller);
        if (!KnownParts.of(candidate.policy()).unknown().isEmpty()) {
            throw new ProblemException(
                    Status.CONFLICT,
                    "The draft has fields from a newer release, so a replica of that release must promote it.");
        }
        remove(name);
        PolicyVersion saved =
                policies.promote(candidate.draft(), candidate.operation(Kind.PROMOTION, Map.of()), caller);
        EventType type =
                candidate.mode() == CandidateMode.SHADOW ? EventType.SHADOW_PROMOTED : EventType.CANARY_PROMOTED;
        audit(type, candidate, revisions.latest(), caller.name(), null);
        return saved;
    }

    Revision abort(String name, @Nullable Long version, @Nullable String reason, Caller caller) {
        Candidate candidate = lock(name, version, caller);
        Revision revision = issue(candidate.draft());
        end(candidate, revision, caller.name(), reason);
        return revision;
    }

    /** An urgent edit must reach every instance, so it is never held up by a candidate, and ends it. */
    void giveWay(@Observes PoliciesSaved saved) {
        for (Candidate candidate : all()) {
            if (saved.names().contains(candidate.name())) {
                end(candidate, saved.revision(), saved.caller().name(), "The policy itself was changed");
            } else if (candidate.newPolicy() && policies.isTaken(Scope.of(candidate.draft()))) {
                end(candidate, saved.revision(), saved.caller().name(), "Another policy was saved for its calls");
            }
        }
        // What is left has a mode from a newer release.
        sql.update("delete from candidate where name in (select jsonb_array_elements_text(?::jsonb))", saved.names());
    }

    /** The canary of a new policy has no saved policy to keep others from taking its name, which would end it. */
    void protectNewPolicies(@Observes PoliciesChanging changing) {
        Set<String> names = changing.changes().stream()
                .map(PoliciesChanging.PolicyChange::name)
                .collect(Collectors.toSet());
        all().stream()
                .filter(candidate -> candidate.newPolicy() && names.contains(candidate.name()))
                .filter(candidate -> !changing.caller().mayWritePolicy(Scope.of(candidate.draft())))
                .findFirst()
                .ifPresent(candidate -> {
                    throw new ProblemException(
                            Status.CONFLICT,
                            "name " + candidate.name() + " is taken by a canary of " + candidate.author()
                                    + "; choose another",
                            "name");
                });
    }

    private Candidate lock(String name, @Nullable Long version, Caller caller) {
        revisions.lockPolicies();
        Candidate candidate = named(name);
        caller.checkMayWritePolicy(Scope.of(candidate.draft()));
        if (version != null && version != candidate.version()) {
            throw new ProblemException(
                    Status.PRECONDITION_FAILED,
                    "The candidate of " + name + " is now version " + candidate.version() + ", by " + candidate.author()
                            + ".",
                    "version");
        }
        return candidate;
    }

    private void checkAgainstLive(Policy draft, Optional<Integer> basedOn) {
        PolicyVersion saved = policies.named(draft.name());
        Policy live = Objects.requireNonNull(saved.policy());
        if (basedOn.filter(version -> version != saved.version()).isPresent()) {
            throw new ProblemException(
                    Status.PRECONDITION_FAILED,
                    "Policy " + draft.name() + " is now at version " + saved.version() + ", by " + saved.author() + ".",
                    "basedOn");
        }
        if (!Scope.of(live).equals(Scope.of(draft))) {
            throw new InvalidFieldException(
                    "policy.endpoint", "and service must stay as they are, or there would be nothing to compare with");
        }
        if (live.equals(draft)) {
            throw CandidateFields.POLICY.invalid("is the same as the saved one");
        }
    }

    /** An endpoint's traffic is reported under one policy, and two changes to it could not be told apart anyway. */
    private void checkRoom(Policy draft) {
        List<Candidate> others = all();
        if (forAgents().size() > others.size()) {
            throw new ProblemException(
                    Status.CONFLICT,
                    "A newer release is trying a draft, so a replica of that release must start this one.");
        }
        Scope own = Scope.of(draft);
        for (Candidate other : others) {
            Scope theirs = Scope.of(other.draft());
            boolean callers = own.service() == null || theirs.reachesService(own.service());
            if (other.name().equals(draft.name()) || (callers && own.sharesEndpointWith(theirs))) {
                throw new ProblemException(
                        Status.CONFLICT,
                        "Policy " + other.name() + " has a " + Choices.word(other.mode())
                                + " on these calls already; promote or abort that first.");
            }
        }
        if (others.size() >= LIMIT) {
            throw new ProblemException(
                    Status.CONFLICT, "There are already " + LIMIT + " shadows and canaries, which is the limit.");
        }
    }

    private void announceSpreading(Policy draft, CandidateMode mode) {
        spreading.fire(new CandidateSpreading(policies.find(draft.name()).orElse(null), draft, mode));
    }

    private Revision issue(Policy draft) {
        return revisions.issue(List.of(Scope.of(draft)), List.of(draft.name()), null);
    }

    private Candidate store(Candidate candidate, EventType type, Revision revision, Caller caller) {
        remove(candidate.name());
        sql.update("""
                insert into candidate select * from jsonb_to_recordset(?::jsonb)
                    as given (name text, version bigint, mode text, policy jsonb, percent double precision, labels jsonb,
                              "autoAbort" boolean, author text, "startedAt" timestamptz, since timestamptz, revision bigint)
                """, List.of(candidate));
        String labels = candidate.labels().isEmpty() ? null : "Only with the labels " + candidate.labels();
        audit(type, candidate, revision, caller.name(), labels);
        return candidate;
    }

    private void end(Candidate candidate, Revision revision, @Nullable String author, @Nullable String reason) {
        remove(candidate.name());
        audit(
                candidate.mode() == CandidateMode.SHADOW ? EventType.SHADOW_ABORTED : EventType.CANARY_ABORTED,
                candidate,
                revision,
                author,
                reason);
    }

    private void remove(String name) {
        sql.update("delete from candidate where name = ?", name);
    }

    private void audit(
            EventType type, Candidate candidate, Revision revision, @Nullable String author, @Nullable String reason) {
        Double percent = candidate.mode() == CandidateMode.CANARY ? Double.valueOf(candidate.percent()) : null;
        timeline.record(new NewEvent(
                type,
                revision.createdAt(),
                Scope.of(candidate.draft()),
                new Details.OfCandidate(
                        author, revision.number(), candidate.name(), candidate.version(), percent, reason)));
    }
}
