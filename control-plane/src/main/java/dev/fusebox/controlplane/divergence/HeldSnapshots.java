package dev.fusebox.controlplane.divergence;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.fusebox.controlplane.store.Sql;
import dev.fusebox.protocol.v1.Snapshot;
import jakarta.inject.Singleton;
import java.util.Base64;
import java.util.List;
import java.util.function.Consumer;

/** The newest snapshot of each service's diverged agents. They are read one at a time, since each may take megabytes. */
@Singleton
class HeldSnapshots {
    private static final long MAX_STORED_BYTES = 1L << 30;

    /** A run of revisions. */
    record Adoption(long after, long through) {
        boolean made(long revision) {
            return revision > after && revision <= through;
        }
    }

    record Service(String service) {}

    record Stored(String snapshot) {}

    private final Sql sql;

    HeldSnapshots(Sql sql) {
        this.sql = sql;
    }

    void store(String service, long revision, byte[] snapshot) {
        sql.update("""
                insert into held_snapshot (service, revision, snapshot)
                select ?, ?, ? where (select coalesce(sum(length(snapshot)), 0) from held_snapshot) < ?
                on conflict (service) do update set revision = excluded.revision, snapshot = excluded.snapshot
                where excluded.revision >= held_snapshot.revision
                """, service, revision, snapshot, MAX_STORED_BYTES);
    }

    void forEachOldestFirst(Consumer<Holdings> action) {
        for (Service one : sql.query(Service.class, "select service from held_snapshot order by revision, service")) {
            sql.query(
                            Stored.class,
                            "select encode(snapshot, 'base64') as snapshot from held_snapshot where service = ?",
                            one.service())
                    .forEach(stored -> action.accept(
                            read(one.service(), Base64.getMimeDecoder().decode(stored.snapshot()))));
        }
    }

    void adopted(Adoption adoption) {
        sql.update("insert into adoption values (?, ?)", adoption.after(), adoption.through());
    }

    List<Adoption> adoptions() {
        return sql.query(Adoption.class, "select after_revision as after, through_revision as through from adoption");
    }

    void forgetAll() {
        sql.update("delete from held_snapshot");
        sql.update("delete from adoption");
    }

    static Holdings read(String service, byte[] snapshot) {
        try {
            return Holdings.of(service, Snapshot.parseFrom(snapshot));
        } catch (InvalidProtocolBufferException e) {
            throw new IllegalStateException("The stored snapshot of " + service + " is damaged", e);
        }
    }
}
