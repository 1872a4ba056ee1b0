package dev.fusebox.controlplane.editing.policy;

import dev.fusebox.Policy;
import dev.fusebox.controlplane.access.token.Caller;
import dev.fusebox.controlplane.editing.policy.PoliciesChanging.PolicyChange;
import dev.fusebox.controlplane.editing.revision.Revision;
import dev.fusebox.controlplane.editing.revision.Revisions;
import dev.fusebox.controlplane.platform.api.Confirmation;
import dev.fusebox.controlplane.platform.api.ProblemException;
import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.controlplane.reporting.history.Timeline;
import dev.fusebox.files.DistinctPolicies;
import dev.fusebox.internal.policy.Scope;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.protocol.PolicyMessages;
import jakarta.enterprise.event.Event;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response.Status;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Saves any number of changes as one revision, each with its version and its audit row, in a handful of statements. */
@Singleton
class PolicyWriter {
    private static final long MAX_SNAPSHOT_BYTES = 8 << 20;

    record Current(
            String name,
            @Nullable String endpoint,
            @Nullable String service,
            long version,
            int bytes) {
        static Current of(String name, @Nullable Policy policy, long version) {
            if (policy == null) {
                return new Current(name, null, null, version, 0);
            }
            int bytes = PolicyMessages.toMessage(new VersionedPolicy(policy, version))
                    .getSerializedSize();
            return new Current(name, policy.endpoint(), policy.service().orElse(null), version, bytes);
        }
    }

    record Rival(String name, String endpoint, @Nullable String service) {}

    record Reservation(String name, long reserved) {}

    record Totals(long policies, long largestSnapshot) {}

    private final Revisions revisions;
    private final Timeline timeline;
    private final Confirmation confirmation;
    private final ApprovalGate approval;
    private final Sql sql;
    private final Clock clock;
    private final Event<PoliciesChanging> changing;
    private final Event<PoliciesSaved> listeners;

    PolicyWriter(
            Revisions revisions,
            Timeline timeline,
            Confirmation confirmation,
            ApprovalGate approval,
            Sql sql,
            Clock clock,
            Event<PoliciesChanging> changing,
            Event<PoliciesSaved> listeners) {
        this.revisions = revisions;
        this.timeline = timeline;
        this.confirmation = confirmation;
        this.approval = approval;
        this.sql = sql;
        this.clock = clock;
        this.changing = changing;
        this.listeners = listeners;
    }

    /** The caller holds the policy lock, and there is at least one change. Two policies may trade their endpoints. */
    List<PolicyVersion> write(List<Change> changes, PolicyOperation operation, Caller caller) {
        return write(changes, operation, caller, revision -> {});
    }

    /** The same for a caller with rows of its own to write under the revision's number. */
    List<PolicyVersion> write(List<Change> changes, PolicyOperation operation, Caller caller, LongConsumer writeMore) {
        check(changes, caller);
        changing.fire(new PoliciesChanging(
                changes.stream()
                        .map(change -> new PolicyChange(change.name(), change.before(), change.after()))
                        .toList(),
                caller));
        return save(changes, operation, caller, writeMore);
    }

    /** The same for what agents run already, so there is no risk to ask about. */
    void adopt(List<Change> changes, PolicyOperation operation, Caller caller) {
        check(changes, caller);
        save(changes, operation, caller, revision -> {});
    }

    private void check(List<Change> changes, Caller caller) {
        scopesOf(changes).forEach(caller::checkMayWritePolicy);
        checkRivals(changes);
        questionLossOfUnknownParts(changes.stream()
                .filter(change -> change.after() != null)
                .flatMap(change -> Stream.ofNullable(change.latest())));
    }

    /** For versions that a write is based on. Whoever edits one through this replica has not seen what a newer release put in it. */
    void questionLossOfUnknownParts(Stream<PolicyVersion> versions) {
        List<String> risks = versions.filter(version -> !version.unknownParts().isEmpty())
                .map(version ->
                        "Policy %s has %s from a newer release. This replica does not know it, and would save the policy without it."
                                .formatted(version.name(), String.join(", ", version.unknownParts())))
                .toList();
        confirmation.require(risks);
    }

    private List<PolicyVersion> save(
            List<Change> changes, PolicyOperation operation, Caller caller, LongConsumer writeMore) {
        approval.check(operation, changes.stream().map(Change::proposed).toList(), caller);
        List<String> names = changes.stream().map(Change::name).toList();
        Map<String, Long> reserved = sql
                .query(
                        Reservation.class,
                        "select name, reserved from policy where reserved > 0 union all select name, reserved from policy_reservation")
                .stream()
                .collect(Collectors.toMap(Reservation::name, Reservation::reserved, Math::max));
        List<PolicyVersion> saved = new ArrayList<>();
        Revision revision = revisions.issueAfter(
                number -> {
                    Instant time = clock.instant();
                    saved.clear();
                    for (Change change : changes) {
                        saved.add(change.savedAs(number, time, caller, reserved.getOrDefault(change.name(), 0L)));
                    }
                    writeRows(changes, saved);
                    writeMore.accept(number);
                },
                scopesOf(changes),
                names);
        listeners.fire(new PoliciesSaved(names, revision, caller));
        return saved;
    }

    private static List<Scope> scopesOf(List<Change> changes) {
        return changes.stream().flatMap(change -> change.scopes().stream()).toList();
    }

    private void writeRows(List<Change> changes, List<PolicyVersion> saved) {
        List<String> names = changes.stream().map(Change::name).toList();
        sql.update("""
                insert into policy_version (revision, name, version, definition, restored_from, author, created_at)
                select * from jsonb_to_recordset(?::jsonb)
                    as given (revision bigint, name text, version bigint, policy jsonb, "restoredFrom" bigint, author text, time timestamptz)
                """, saved);
        sql.update("delete from policy where name in (select jsonb_array_elements_text(?::jsonb))", names);
        sql.update("delete from policy_reservation where name in (select jsonb_array_elements_text(?::jsonb))", names);
        sql.update(
                """
                insert into policy (name, endpoint, service, version, wire_bytes)
                select * from jsonb_to_recordset(?::jsonb) as given (name text, endpoint text, service text, version bigint, bytes int)
                where endpoint is not null
                """,
                saved.parallelStream()
                        .map(one -> Current.of(one.name(), one.policy(), one.version()))
                        .toList());
        timeline.record(IntStream.range(0, changes.size())
                .mapToObj(index -> changes.get(index).event(saved.get(index)))
                .toList());
        checkLimits();
    }

    /** Gives a version that no other will have. */
    long reserveVersion(String name) {
        return sql.query(
                        Reservation.class,
                        "update policy set reserved = greatest(reserved, version) + 1 where name = ? returning name, reserved",
                        name)
                .get(0)
                .reserved();
    }

    /** The same for a name that has no policy. The newest version is that of its deletion, or 0. */
    long reserveFirstVersion(String name, long newest) {
        return sql.query(Reservation.class, """
                insert into policy_reservation as stored values (?, ?)
                on conflict (name) do update set reserved = greatest(stored.reserved + 1, excluded.reserved) returning name, reserved
                """, name, newest + 1).get(0).reserved();
    }

    /** Lets the next version be the one that was reserved last. */
    void useReservation(String name) {
        sql.update("update policy set reserved = reserved - 1 where name = ?", name);
        sql.update("update policy_reservation set reserved = reserved - 1 where name = ?", name);
    }

    /** Refuses a change whose endpoint and service belong to a policy that stays as it is. */
    void checkRivals(List<Change> changes) {
        Set<String> changed = changes.stream().map(Change::name).collect(Collectors.toSet());
        List<Scope> wanted = changes.stream()
                .filter(Change::takesNewScope)
                .map(change -> change.scopes().get(0))
                .toList();
        for (Rival rival : holdersOf(wanted)) {
            if (!changed.contains(rival.name())) {
                String callers = rival.service() == null ? "every service" : "service " + rival.service();
                throw new ProblemException(
                        Status.CONFLICT,
                        "endpoint " + rival.endpoint() + " already has policy " + rival.name() + " for " + callers
                                + "; edit that one",
                        "endpoint");
            }
        }
    }

    /** The policies that have exactly one of these endpoints and services. */
    List<Rival> holdersOf(List<Scope> scopes) {
        return sql.query(Rival.class, """
                select rival.*
                from jsonb_to_recordset(?::jsonb) as given (endpoint text, service text),
                     lateral (select name, endpoint, service from policy
                              where endpoint = given.endpoint and coalesce(service, '') = coalesce(given.service, '') limit 1) rival
                """, scopes);
    }

    /** A service's snapshot has the policies for every service, and its own. */
    private void checkLimits() {
        Totals totals = sql.query(Totals.class, """
                select coalesce(sum(policies), 0) as policies,
                       coalesce(sum(bytes) filter (where service is null), 0) + coalesce(max(bytes) filter (where service is not null), 0) as "largestSnapshot"
                from (select service, count(*) as policies, sum(wire_bytes) as bytes from policy group by service) sizes
                """).get(0);
        if (totals.policies() > DistinctPolicies.LIMIT) {
            throw new ProblemException(Status.CONFLICT, "This would take the store past the limit of 10,000 policies.");
        }
        if (totals.largestSnapshot() > MAX_SNAPSHOT_BYTES) {
            throw new ProblemException(
                    Status.CONFLICT, "This would take the policies of one service past the limit of 8 MB.");
        }
    }
}
