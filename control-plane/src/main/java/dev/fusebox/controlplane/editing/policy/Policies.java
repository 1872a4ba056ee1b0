package dev.fusebox.controlplane.editing.policy;

import dev.fusebox.Policy;
import dev.fusebox.controlplane.access.token.Caller;
import dev.fusebox.controlplane.editing.policy.PolicyOperation.Kind;
import dev.fusebox.controlplane.editing.revision.Revisions;
import dev.fusebox.controlplane.platform.api.ProblemException;
import dev.fusebox.internal.policy.Scope;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import jakarta.ws.rs.core.Response.Status;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Saves, deletes and rolls back policies. Each change is a new version, a revision and an audit row, or none of them. */
@ApplicationScoped
@Transactional
public class Policies {
    record Saved(PolicyVersion version, boolean created) {}

    private final VersionRows versions;
    private final Revisions revisions;
    private final PolicyWriter writer;

    Policies(VersionRows versions, Revisions revisions, PolicyWriter writer) {
        this.versions = versions;
        this.revisions = revisions;
        this.writer = writer;
    }

    public List<PolicyVersion> current() {
        return versions.current();
    }

    /** Oldest first, deletions included. */
    public List<PolicyVersion> savedAfter(long revision) {
        return versions.savedAfter(revision);
    }

    /**
     * Deletes some and saves others, all or none. Two of them may trade their endpoints.
     *
     * @param running whether agents run the result already, so that there is no risk to ask about
     */
    public void replace(
            List<String> toDelete, List<Policy> toSave, boolean running, PolicyOperation operation, Caller caller) {
        revisions.lockManyPolicies();
        Map<String, PolicyVersion> latest = versions.latestOf(
                Stream.concat(toDelete.stream(), toSave.stream().map(Policy::name))
                        .toList());
        List<Change> changes = Stream.concat(
                        toDelete.stream().map(name -> new Change(name, latest.get(name), null, null)),
                        toSave.stream()
                                .map(policy -> new Change(policy.name(), latest.get(policy.name()), policy, null)))
                .filter(Change::changesAnything)
                .toList();
        if (changes.isEmpty()) {
            return;
        }
        if (running) {
            writer.adopt(changes, operation, caller);
        } else {
            writer.write(changes, operation, caller);
        }
    }

    public Optional<Policy> find(String name) {
        return versions.latest(name).map(PolicyVersion::policy);
    }

    /** Throws a 404 if there is none. */
    public PolicyVersion named(String name) {
        return versions.latest(name).filter(latest -> latest.policy() != null).orElseThrow(() -> notFound(name));
    }

    /** What saving a draft would change. Throws a 409 if another policy has its endpoint and service. */
    public ProposedChange propose(Policy draft) {
        Change change = new Change(draft.name(), versions.latest(draft.name()).orElse(null), draft, null);
        writer.checkRivals(List.of(change));
        return change.proposed();
    }

    /** Whether a policy has exactly this endpoint and service. */
    public boolean isTaken(Scope scope) {
        return !writer.holdersOf(List.of(scope)).isEmpty();
    }

    /** For a draft. Agents report under it, so no saved version may have it, unless it is that draft. */
    public long reserveVersion(ProposedChange draft) {
        return draft.before() == null
                ? writer.reserveFirstVersion(draft.name(), draft.basedOn())
                : writer.reserveVersion(draft.name());
    }

    /** Saves a draft under the version that was reserved for it. */
    public PolicyVersion promote(Policy draft, PolicyOperation operation, Caller caller) {
        writer.useReservation(draft.name());
        return save(draft, versions.latest(draft.name()), null, operation, caller);
    }

    static ProblemException notFound(String name) {
        return new ProblemException(Status.NOT_FOUND, "There is no policy named " + name + ".");
    }

    Saved put(Policy policy, Preconditions preconditions, Caller caller) {
        Optional<PolicyVersion> latest = lockAndCheck(policy.name(), preconditions);
        return new Saved(
                save(policy, latest, null, PolicyOperation.of(Kind.EDIT), caller),
                latest.map(PolicyVersion::policy).isEmpty());
    }

    PolicyVersion delete(String name, Preconditions preconditions, Caller caller) {
        Optional<PolicyVersion> latest = lockAndCheck(name, preconditions);
        if (latest.map(PolicyVersion::policy).isEmpty()) {
            throw notFound(name);
        }
        return writer.write(List.of(new Change(name, latest.get(), null, null)), PolicyOperation.of(Kind.EDIT), caller)
                .get(0);
    }

    /** With no version given, goes back to the last one before the latest that was not a deletion. */
    PolicyVersion rollBack(String name, Optional<Integer> version, Preconditions preconditions, Caller caller) {
        Optional<PolicyVersion> latest = lockAndCheck(name, preconditions);
        long newest = latest.orElseThrow(() -> notFound(name)).version();
        PolicyVersion target = version.map(number -> versions.numbered(name, number).stream())
                .orElseGet(() -> versions.before(name, newest, 2).stream())
                .filter(candidate -> candidate.policy() != null)
                .findFirst()
                .orElseThrow(() -> new ProblemException(
                        Status.BAD_REQUEST,
                        "version must be one of " + name + " that is not a deletion"
                                + version.map(number -> ", and " + number + " is not")
                                        .orElse(", and there is no earlier one"),
                        "version"));
        writer.questionLossOfUnknownParts(Stream.of(target));
        return save(
                Objects.requireNonNull(target.policy()),
                latest,
                target.version(),
                PolicyOperation.of(Kind.ROLLBACK),
                caller);
    }

    private Optional<PolicyVersion> lockAndCheck(String name, Preconditions preconditions) {
        revisions.lockPolicies();
        Optional<PolicyVersion> latest = versions.latest(name);
        preconditions.check(name, latest);
        return latest;
    }

    private PolicyVersion save(
            Policy policy,
            Optional<PolicyVersion> latest,
            @Nullable Long restoredFrom,
            PolicyOperation operation,
            Caller caller) {
        caller.checkMayWritePolicy(Scope.of(policy));
        Change change = new Change(policy.name(), latest.orElse(null), policy, restoredFrom);
        return change.changesAnything()
                ? writer.write(List.of(change), operation, caller).get(0)
                : latest.orElseThrow();
    }
}
