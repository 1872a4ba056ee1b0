package dev.fusebox.controlplane.access.token;

import dev.fusebox.controlplane.platform.store.Sql;
import jakarta.enterprise.event.Event;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import org.jboss.logging.Logger;

/**
 * A restored database does not know who has been shut out since its backup. So its sessions and links end, and its tokens
 * can change nothing until an admin confirms them. Whoever calls for a change here holds the lock of the revisions.
 */
@Singleton
public class RestoredTokens {
    /** What a restore runs. A comment is a mark that the schema of any release can take. */
    public static final String MARK_AS_RESTORED = "delete from sign_in; comment on table token is 'restored'";

    /** SQL for whether there has been a restore that no server has dealt with: one of ours, or of a dump. */
    static final String RESTORE_IS_NEW = """
            ((select obj_description('token'::regclass, 'pg_class')) is not distinct from 'restored'
             or not exists (select from token_table where token_table.id = 'token'::regclass::oid::bigint))""";

    private static final Logger LOG = Logger.getLogger(RestoredTokens.class);

    record State(boolean restored, boolean marked) {}

    record Time(Instant time) {}

    private final Instant started;
    private final Sql sql;
    private final StartupHashes own;
    private final Event<DatabaseRestored> restores;

    RestoredTokens(Sql sql, StartupHashes own, Event<DatabaseRestored> restores, Clock clock) {
        this.started = clock.instant();
        this.restores = restores;
        this.sql = sql;
        this.own = own;
    }

    /**
     * For a database that went back in time and shows no trace of it, as a snapshot of its disk does. An agent holds a
     * revision of this time that it has lost, so what is older may be from the backup. Nothing that was made or confirmed
     * since the divergence began is touched, whatever an agent says.
     *
     * <p>A server that was running by then, as in a failover, has seen every revocation itself, and so locks nobody out.
     */
    public void suspendOlderThan(Instant lostRevision) {
        if (lostRevision.isBefore(Instant.EPOCH) || lostRevision.isAfter(started)) {
            return;
        }
        Instant cutOff = sql.query(Time.class, """
                select least(?::timestamptz, (select created_at from revision where number = (select max(revision) from divergence))) as time
                """, lostRevision).get(0).time();
        sql.update("delete from sign_in where created_at < ?", cutOff);
        report(sql.update(
                "update token set confirmed_at = null where confirmed_at < ? and revoked_at is null and hash not in (?, ?)",
                cutOff,
                own.admin(),
                own.agent()));
    }

    boolean isRestoreNew() {
        return state().restored();
    }

    void suspendAllIfRestored() {
        State state = state();
        if (!state.restored()) {
            return;
        }
        sql.update("delete from sign_in");
        report(sql.update(
                "update token set confirmed_at = null where revoked_at is null and hash not in (?, ?)",
                own.admin(),
                own.agent()));
        restores.fire(new DatabaseRestored());
        sql.update("delete from token_table");
        sql.update("insert into token_table values ('token'::regclass::oid::bigint)");
        // Only a table's owner may set its comment, and a dump may have been loaded by another role.
        if (state.marked()) {
            sql.update("comment on table token is null");
        }
    }

    private State state() {
        return sql.query(
                        State.class,
                        "select " + RESTORE_IS_NEW
                                + " as restored, obj_description('token'::regclass, 'pg_class') is not distinct from 'restored' as marked")
                .get(0);
    }

    private static void report(int tokens) {
        if (tokens > 0) {
            LOG.infof(
                    "The database has been restored, so %d of its tokens can change nothing until an admin confirms them;"
                            + " fusebox token list names them.",
                    tokens);
        }
    }
}
