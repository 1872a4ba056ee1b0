package dev.fusebox.controlplane.reporting.fleet;

import dev.fusebox.controlplane.platform.store.Sql;
import jakarta.inject.Singleton;
import java.util.UUID;

/** This replica's row, whose renewal vouches for all its agents at once, so that their heartbeats cost no writes. */
@Singleton
class ReplicaHeartbeat {
    /**
     * What a renewal found.
     *
     * @param continuous false if the database may lack what was written under the lease so far
     * @param replicas how many are alive
     */
    record Renewal(boolean continuous, int replicas) {}

    private final UUID id = UUID.randomUUID();
    private final Sql sql;
    private long beat;

    ReplicaHeartbeat(Sql sql) {
        this.sql = sql;
    }

    UUID id() {
        return id;
    }

    /** One thread only. The select sees the table as it was before the insert. */
    Renewal renew() {
        beat++;
        return sql.queryPromptly(Renewal.class, """
                insert into replica (id, beat, last_seen) values (?, ?, now())
                on conflict (id) do update set beat = excluded.beat, last_seen = excluded.last_seen
                returning exists (select from replica old where old.id = replica.id and old.beat = replica.beat - 1
                                  and old.last_seen > now() - interval '10 seconds') as continuous,
                          (select count(*) from replica alive where alive.last_seen > now() - interval '10 seconds') as replicas
                """, id, beat).get(0);
    }
}
