package dev.fusebox.controlplane.editing.policy;

import dev.fusebox.Policy;
import dev.fusebox.controlplane.platform.api.ProblemException;
import dev.fusebox.controlplane.platform.store.Sql;
import io.quarkus.runtime.util.HashUtil;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response.Status;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Works out what an apply would do. It writes nothing. */
@Singleton
class Planner {
    private static final int PREVIEW_LENGTH = 20;

    /** A version of this policy with a later revision is an edit by hand, and so is any version of a policy with no mark. */
    record Mark(String name, long revision) {}

    /** The adopted ones are edits by hand that the request repeats, which so cease to be in the way of later applies. */
    record Work(List<Change> changes, List<PolicyVersion> adopted, Plan plan) {}

    private final VersionRows versions;
    private final RunningCandidates candidates;
    private final Sql sql;

    Planner(VersionRows versions, RunningCandidates candidates, Sql sql) {
        this.versions = versions;
        this.candidates = candidates;
        this.sql = sql;
    }

    Work plan(ApplyRequest request) {
        Map<String, PolicyVersion> latest = currentAndDeleted(request.items());
        Map<String, Long> marks = sql.query(Mark.class, "select name, revision from policy_applied").stream()
                .collect(Collectors.toMap(Mark::name, Mark::revision));
        List<Change> changes = new ArrayList<>();
        List<PolicyVersion> adopted = new ArrayList<>();
        long revision = 0;
        for (Policy policy : request.items()) {
            PolicyVersion stored = latest.remove(policy.name());
            Change change = new Change(policy.name(), stored, policy, null);
            refuseToTakeOver(request, change.before());
            if (change.changesAnything()) {
                changes.add(change);
            } else if (stored != null && isByHand(stored, marks)) {
                adopted.add(stored);
            }
            revision = Math.max(revision, stored == null ? 0 : stored.revision());
        }
        int unchanged = request.items().size() - changes.size();
        List<PolicyVersion> others = latest.values().stream()
                .filter(other -> request.covers(Objects.requireNonNull(other.policy())))
                .toList();
        boolean prune = request.prune();
        if (prune) {
            others.forEach(other -> changes.add(new Change(other.name(), other, null, null)));
        }
        changes.sort(Comparator.comparing(Change::name));
        Map<String, Plan.EndedCandidate> running = candidates.byPolicy();
        Plan plan = new Plan(
                changes.stream()
                        .map(change -> describe(change, marks, running.get(change.name())))
                        .toList(),
                unchanged,
                prune ? 0 : others.size(),
                revision,
                digest(changes, running));
        return new Work(changes, adopted, plan);
    }

    /** Every policy that exists, and the deletion of each item that once did. */
    private Map<String, PolicyVersion> currentAndDeleted(List<Policy> items) {
        Map<String, PolicyVersion> latest = new HashMap<>();
        versions.current().forEach(version -> latest.put(version.name(), version));
        latest.putAll(versions.latestOf(items.stream()
                .map(Policy::name)
                .filter(name -> !latest.containsKey(name))
                .toList()));
        return latest;
    }

    private static Plan.PlannedChange describe(
            Change change, Map<String, Long> marks, Plan.@Nullable EndedCandidate candidate) {
        PolicyVersion stored = change.latest();
        Plan.HandEdit edit = stored != null && isByHand(stored, marks)
                ? new Plan.HandEdit(stored.version(), stored.author(), stored.time())
                : null;
        return new Plan.PlannedChange(change.name(), change.before(), change.after(), edit, candidate);
    }

    private static boolean isByHand(PolicyVersion stored, Map<String, Long> marks) {
        return stored.revision() > marks.getOrDefault(stored.name(), -1L);
    }

    /** It covers what each change replaces, writes and ends. A change to any other policy leaves it as it is. */
    private static String digest(List<Change> changes, Map<String, Plan.EndedCandidate> running) {
        StringBuilder text = new StringBuilder();
        for (Change change : changes) {
            PolicyVersion stored = change.latest();
            Policy after = change.after();
            text.append(change.name()).append('\n');
            text.append(stored == null ? "" : stored.version() + " " + stored.time())
                    .append('\n');
            text.append(after == null ? "" : after.toMap()).append('\n');
            text.append(running.get(change.name())).append('\n');
        }
        return HashUtil.sha256(text.toString()).substring(0, PREVIEW_LENGTH);
    }

    private static void refuseToTakeOver(ApplyRequest request, @Nullable Policy stored) {
        if (stored != null && !request.covers(stored)) {
            throw new ProblemException(
                    Status.CONFLICT,
                    "name " + stored.name() + " is taken by a policy of "
                            + stored.service().orElse("every service") + "; choose another",
                    "name");
        }
    }
}
