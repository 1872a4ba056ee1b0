package dev.fusebox.controlplane.editing.revision;

import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.internal.policy.Scope;
import io.quarkus.panache.common.Sort;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.transaction.Transactional;
import jakarta.transaction.Transactional.TxType;
import java.time.Clock;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Issues revisions. A writer holds the revision lock from taking its number until it commits, so whoever sees a revision
 * also sees all the earlier ones. Overrides need that lock, so nothing slow is done under it.
 *
 * <p>A writer of policies or candidates does its reading and checking under the policy lock instead, which no override needs.
 * One that takes both must take the policy lock first.
 */
@ApplicationScoped
public class Revisions {
    /** A write of up to this many policies is quick enough to be done under the revision lock. */
    private static final int MAX_SMALL_WRITE = 100;

    record Latest(long number) {}

    private final RevisionRows rows;
    private final WriteLocks locks;
    private final Event<Revision> issued;
    private final Clock clock;
    private final Sql sql;

    Revisions(RevisionRows rows, WriteLocks locks, Event<Revision> issued, Clock clock, Sql sql) {
        this.rows = rows;
        this.locks = locks;
        this.issued = issued;
        this.clock = clock;
        this.sql = sql;
    }

    /** A writer of anything but policies and candidates calls this before it reads, so that what it checks stays true. */
    @Transactional(TxType.MANDATORY)
    public void lock() {
        locks.lockRevisions();
    }

    /** The same for a writer of policies or candidates. */
    @Transactional(TxType.MANDATORY)
    public void lockPolicies() {
        locks.lockPolicies();
    }

    /** The same for any number of policies. If this writer's replica vanishes, the others wait longer for the lock. */
    @Transactional(TxType.MANDATORY)
    public void lockManyPolicies() {
        locks.lockPolicies();
        sql.allowLongPauses();
    }

    /** Takes both locks, for a writer of any number of policies that also changes overrides. */
    @Transactional(TxType.MANDATORY)
    public void lockForMany() {
        locks.lockPolicies();
        locks.lockRevisions();
        sql.allowLongPauses();
    }

    /** Takes the revision lock, if the caller has not. With no scope, the revision concerns no agent's snapshot. */
    @Transactional(TxType.MANDATORY)
    public Revision issue(List<Scope> scopes, List<String> policies, @Nullable UUID overrideId) {
        locks.lockRevisions();
        return insert(latestNumber() + 1, scopes, policies, overrideId);
    }

    /** As {@link #issue}, for a change to several overrides at once. */
    @Transactional(TxType.MANDATORY)
    public Revision issueForOverrides(List<Scope> scopes) {
        return issue(scopes, List.of(), Revision.SEVERAL_OVERRIDES);
    }

    /**
     * Has rows written under a revision's number, and then issues that revision. The caller holds the policy lock.
     *
     * <p>Many rows are written before the revision lock is taken, under a number that leaves room for the overrides which commit
     * meanwhile. So numbers may be skipped. If the room was too small, the rows are rolled back and written again.
     */
    @Transactional(TxType.MANDATORY)
    public Revision issueAfter(LongConsumer writeRows, List<Scope> scopes, List<String> policies) {
        if (policies.size() <= MAX_SMALL_WRITE) {
            locks.lockRevisions();
            long number = latestNumber() + 1;
            writeRows.accept(number);
            return insert(number, scopes, policies, null);
        }
        // Deferred, they would be checked at the commit, under the lock.
        sql.update("set constraints all immediate");
        sql.update("savepoint before_rows");
        for (long room = policies.size() / 10; ; room *= 10) {
            long number = latestNumber() + room;
            writeRows.accept(number);
            locks.lockRevisions();
            if (latestNumber() < number) {
                return insert(number, scopes, policies, null);
            }
            // This also gives up the revision lock.
            sql.update("rollback to savepoint before_rows");
        }
    }

    @Transactional
    public Revision latest() {
        return rows.findAll(Sort.descending("number"))
                .firstResultOptional()
                .orElseThrow()
                .toRevision();
    }

    @Transactional
    public List<Revision> find(Collection<Long> numbers) {
        return rows.list("number in ?1", Sort.by("number"), numbers).stream()
                .map(RevisionRow::toRevision)
                .toList();
    }

    private long latestNumber() {
        return sql.query(Latest.class, "select max(number) as number from revision")
                .get(0)
                .number();
    }

    private Revision insert(long number, List<Scope> scopes, List<String> policies, @Nullable UUID overrideId) {
        String instance = scopes.size() == 1 ? scopes.get(0).instance() : null;
        Revision revision = new Revision(
                number,
                UUID.randomUUID(),
                clock.instant(),
                Revision.servicesOf(scopes),
                instance,
                policies,
                overrideId);
        rows.persistAndFlush(new RevisionRow(revision));
        issued.fire(revision);
        return revision;
    }
}
