package dev.fusebox.controlplane.editing.revision;

import dev.fusebox.controlplane.editing.revision.RevisionIds.Issued;
import dev.fusebox.controlplane.platform.store.Sql;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads and changes the {@link Lineage}. Each change is a revision, which is how every replica comes to see it. */
@ApplicationScoped
@Transactional
public class Lineages {
    private static final int IDS_PER_QUERY = 20_000;

    record Decided(@Nullable Instant declaredAt, @Nullable Long since) {}

    record Whole(boolean whole) {}

    private final Sql sql;
    private final Revisions revisions;

    Lineages(Sql sql, Revisions revisions) {
        this.sql = sql;
        this.revisions = revisions;
    }

    /** The earlier one saves reading every id again, unless the database turns out to have another history. */
    public Lineage read(@Nullable Lineage earlier) {
        RevisionIds ids = earlier == null ? RevisionIds.NONE : earlier.ids();
        List<Issued> more = idsFrom(ids.last());
        if (earlier != null
                && (more.isEmpty()
                        || !ids.contains(more.get(0).number(), more.get(0).id()))) {
            return read(null);
        }
        ids = ids.with(more);
        while (more.size() == IDS_PER_QUERY) {
            more = idsFrom(ids.last());
            ids = ids.with(more);
        }
        Decided decided = decided();
        return new Lineage(ids, decided.declaredAt(), decided.since());
    }

    /**
     * False in the middle of a pg_restore, when the revisions may be back and the policies not yet. It drops these
     * constraints first, and adds them only after the data of their tables.
     */
    public boolean isWhole() {
        return sql.query(Whole.class, """
                select count(distinct conrelid) = 3 as whole from pg_constraint
                where contype = 'f' and conrelid in ('policy'::regclass, 'override'::regclass, 'divergence'::regclass)
                """).get(0).whole();
    }

    public Optional<Long> divergedSince() {
        return Optional.ofNullable(decided().since());
    }

    /** Empty if it was known already. */
    public Optional<Revision> beginDivergence(long since) {
        revisions.lock();
        return divergedSince().isPresent() ? Optional.empty() : Optional.of(append(since));
    }

    public Revision declareTruth() {
        revisions.lock();
        return append(null);
    }

    /** A beginning or, with null, a declaration. */
    private Revision append(@Nullable Long since) {
        Revision revision = revisions.issue(List.of(), List.of(), null);
        sql.update(
                "insert into divergence (revision, since, declared_at) values (?, ?, ?)",
                revision.number(),
                since,
                since == null ? revision.createdAt() : null);
        return revision;
    }

    private List<Issued> idsFrom(long number) {
        return sql.query(
                Issued.class,
                "select number, id from revision where number >= ? order by number limit ?",
                number,
                IDS_PER_QUERY);
    }

    private Decided decided() {
        return sql.query(Decided.class, """
                select max(declared_at) as "declaredAt", (select since from divergence order by revision desc limit 1) as since
                from divergence
                """).get(0);
    }
}
