package dev.fusebox.controlplane.tuning.candidate;

import dev.fusebox.Policy;
import dev.fusebox.controlplane.access.token.Caller;
import dev.fusebox.controlplane.editing.policy.Policies;
import dev.fusebox.controlplane.editing.policy.PoliciesSaved;
import dev.fusebox.controlplane.editing.policy.PolicyVersion;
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
    private final Event<CandidateSpreading> spreading;

    Candidates(
            Policies policies, Revisions revisions, Timeline timeline, Sql sql, Event<CandidateSpreading> spreading) {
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
                       started_at as "startedAt", since, revision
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
        caller.checkMayActFor(draft.service().orElse(null));
        revisions.lockPolicies();
        checkAgainstLive(draft, request.find(CandidateFields.BASED_ON));
        checkRoom(draft);
        announceSpreading(draft, request.get(CandidateFields.MODE));
        Revision revision = issue(draft);
        Candidate started = new Candidate(
                draft.name(),
                policies.reserveVersion(draft.name()),
                request.get(CandidateFields.MODE),
                draft.toMap(),
                request.find(CandidateFields.PERCENT).orElse(100.0),
                request.find(CandidateFields.LABELS).orElse(Map.of()),
                request.find(CandidateFields.AUTO_ABORT).orElse(false),
                caller.name(),
                revision.createdAt(),
                revision.createdAt(),
                revision.number());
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
        if (old.mode() == CandidateMode.SHADOW
                || request.find(CandidateFields.PERCENT)
                        .filter(percent -> percent > old.percent())
                        .isPresent()
                || request.find(CandidateFields.LABELS)
                        .filter(labels -> !labels.equals(old.labels()))
                        .isPresent()) {
            announceSpreading(old.draft(), CandidateMode.CANARY);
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
                revision.number());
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
        PolicyVersion saved = policies.promote(candidate.draft(), caller);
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
        all().stream()
                .filter(candidate -> saved.names().contains(candidate.name()))
                .forEach(candidate ->
                        end(candidate, saved.revision(), saved.caller().name(), "The policy itself was changed"));
        // What is left has a mode from a newer release.
        sql.update("delete from candidate where name in (select jsonb_array_elements_text(?::jsonb))", saved.names());
    }

    private Candidate lock(String name, @Nullable Long version, Caller caller) {
        revisions.lockPolicies();
        Candidate candidate = named(name);
        caller.checkMayActFor(candidate.draft().service().orElse(null));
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
            if (callers && own.sharesEndpointWith(theirs)) {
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
        spreading.fire(new CandidateSpreading(policies.find(draft.name()).orElseThrow(), draft, mode));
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
