package dev.fusebox.controlplane.delivery.divergence;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.fusebox.controlplane.platform.store.Sql;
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

    record Revision(long number) {}

    record Stored(String snapshot, boolean limited) {}

    private final Sql sql;

    HeldSnapshots(Sql sql) {
        this.sql = sql;
    }

    /** Of two with the same revision, neither that of a limited token nor one with parts left out replaces the other. */
    void store(HeldSnapshot held, long revision, byte[] snapshot) {
        boolean whole = held.leftOut().values().stream().allMatch(List::isEmpty);
        sql.update("""
                insert into held_snapshot (service, limited, revision, snapshot)
                select ?, ?, ?, ? where (select coalesce(sum(length(snapshot)), 0) from held_snapshot) < ?
                on conflict (service) do update set limited = excluded.limited, revision = excluded.revision, snapshot = excluded.snapshot
                where (excluded.revision, not excluded.limited, ?) >= (held_snapshot.revision, not held_snapshot.limited, true)
                """, held.service(), held.limited(), revision, snapshot, MAX_STORED_BYTES, whole);
    }

    /** Whether that revision of the service, or a later one, is stored or has been decided on. */
    boolean isKnown(String service, long revision) {
        return !sql.query(Service.class, """
                select service from (select service, revision from held_snapshot union all table settled_snapshot) known
                where service = ? and revision >= ?
                """, service, revision).isEmpty();
    }

    /** Oldest snapshot first. */
    List<String> services() {
        return sql.query(Service.class, "select service from held_snapshot order by revision, service").stream()
                .map(Service::service)
                .toList();
    }

    void forEachOldestFirst(Consumer<HeldSnapshot> action) {
        for (String service : services()) {
            sql.query(
                            Stored.class,
                            "select encode(snapshot, 'base64') as snapshot, limited from held_snapshot where service = ?",
                            service)
                    .forEach(stored -> action.accept(read(
                            service, stored.limited(), Base64.getMimeDecoder().decode(stored.snapshot()))));
        }
    }

    /** The revision at which diverged agents were last found or, if none ever was, that of the last declaration. */
    long lastFoundAt() {
        return sql.query(
                        Revision.class,
                        "select coalesce(max(since), max(revision), (select max(number) from revision)) as number from divergence")
                .get(0)
                .number();
    }

    boolean overrideChangedAfter(long revision) {
        return !sql.query(
                        Revision.class,
                        "select number from revision where number > ? and override_id is not null",
                        revision)
                .isEmpty();
    }

    void adopted(Adoption adoption) {
        sql.update("insert into adoption values (?, ?)", adoption.after(), adoption.through());
    }

    List<Adoption> adoptions() {
        return sql.query(Adoption.class, "select after_revision as after, through_revision as through from adoption");
    }

    /** An admin has decided on them. */
    void settleAll() {
        sql.update("""
                insert into settled_snapshot select service, revision from held_snapshot
                on conflict (service) do update set revision = excluded.revision
                """);
        sql.update("delete from held_snapshot");
        sql.update("delete from adoption");
    }

    /** What is known of an earlier history says nothing about a new one. */
    void forgetAll() {
        settleAll();
        sql.update("delete from settled_snapshot");
    }

    static HeldSnapshot read(String service, boolean limited, byte[] snapshot) {
        try {
            return HeldSnapshot.of(service, limited, Snapshot.parseFrom(snapshot));
        } catch (InvalidProtocolBufferException e) {
            throw new IllegalStateException("The stored snapshot of " + service + " is damaged", e);
        }
    }
}
