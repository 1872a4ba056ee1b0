package dev.fusebox.controlplane.divergence;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.fusebox.controlplane.store.Sql;
import dev.fusebox.protocol.v1.Snapshot;
import jakarta.inject.Singleton;
import java.util.Base64;
import java.util.function.Consumer;

/** The newest snapshot of each service's diverged agents. They are read one at a time, since each may take megabytes. */
@Singleton
class HeldSnapshots {
    private static final long MAX_STORED_BYTES = 1L << 30;

    record Service(String service) {}

    record Stored(String snapshot) {}

    private final Sql sql;

    HeldSnapshots(Sql sql) {
        this.sql = sql;
    }

    void store(String service, long revisionTimeMillis, byte[] snapshot) {
        sql.update("""
                insert into held_snapshot (service, revision_time_ms, snapshot)
                select ?, ?, ? where (select coalesce(sum(length(snapshot)), 0) from held_snapshot) < ?
                on conflict (service) do update set revision_time_ms = excluded.revision_time_ms, snapshot = excluded.snapshot
                where excluded.revision_time_ms >= held_snapshot.revision_time_ms
                """, service, revisionTimeMillis, snapshot, MAX_STORED_BYTES);
    }

    void forEachOldestFirst(Consumer<Holdings> action) {
        for (Service one :
                sql.query(Service.class, "select service from held_snapshot order by revision_time_ms, service")) {
            sql.query(
                            Stored.class,
                            "select encode(snapshot, 'base64') as snapshot from held_snapshot where service = ?",
                            one.service())
                    .forEach(stored -> action.accept(
                            read(one.service(), Base64.getMimeDecoder().decode(stored.snapshot()))));
        }
    }

    void forgetAll() {
        sql.update("delete from held_snapshot");
    }

    static Holdings read(String service, byte[] snapshot) {
        try {
            return Holdings.of(service, Snapshot.parseFrom(snapshot));
        } catch (InvalidProtocolBufferException e) {
            throw new IllegalStateException("The stored snapshot of " + service + " is damaged", e);
        }
    }
}
