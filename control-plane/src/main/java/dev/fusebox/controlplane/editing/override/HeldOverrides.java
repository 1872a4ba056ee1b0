package dev.fusebox.controlplane.editing.override;

import dev.fusebox.controlplane.editing.revision.Lineages;
import dev.fusebox.controlplane.editing.revision.Revision;
import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.internal.format.Choices;
import dev.fusebox.internal.policy.OverrideAction;
import dev.fusebox.internal.policy.Scope;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The overrides that diverged agents hold and the database has lost. They are listed, and sent to nobody. */
@Singleton
public class HeldOverrides {
    private static final int MAX_HELD = 1000;
    private static final int RELEASES_KEPT = 1000;

    /** An override as a snapshot has it. */
    public record Held(
            UUID id,
            OverrideAction action,
            String endpoint,
            @Nullable String service,
            @Nullable String instance,
            @Nullable Double percent,
            @Nullable Long delayMillis,
            @Nullable Instant expiresAt) {

        public static Held of(OverrideOrder order) {
            Double partial = order.percent() == null || order.percent() == 100 ? null : order.percent();
            return new Held(
                    order.id(),
                    order.action(),
                    order.endpoint(),
                    order.service(),
                    order.instance(),
                    partial,
                    order.delayMillis(),
                    order.expiresAt());
        }

        public Scope scope() {
            return new Scope(endpoint, service, instance);
        }
    }

    /** A release holds for every agent that has the override, whenever it was made. */
    public record Release(UUID id, Instant time) {}

    record Noted(Held held, long createdRevision) {}

    private final Sql sql;
    private final Lineages lineages;
    private final Clock clock;

    HeldOverrides(Sql sql, Lineages lineages, Clock clock) {
        this.sql = sql;
        this.lineages = lineages;
        this.clock = clock;
    }

    public void note(Collection<Held> overrides, Map<UUID, Long> createdRevisions) {
        List<Noted> noted = overrides.stream()
                .map(held -> new Noted(held, createdRevisions.getOrDefault(held.id(), 0L)))
                .toList();
        sql.update("""
                insert into held_override (id, action, endpoint, service, instance, percent, delay_millis, expires_at, found_at, created_revision)
                select given.*, ?, "createdRevision"
                from jsonb_to_recordset(?::jsonb) as noted (held jsonb, "createdRevision" bigint),
                    jsonb_to_record(held) as given (id uuid, action text, endpoint text, service text,
                        instance text, percent double precision, "delayMillis" bigint, "expiresAt" timestamptz)
                where not exists (select from held_override where id = given.id)
                limit greatest(0, ? - (select count(*) from held_override))
                on conflict (id) do nothing
                """, clock.instant(), noted, MAX_HELD);
    }

    public void forgetAll() {
        sql.update("delete from held_override");
    }

    /** Those after the revision, and the last thousand before it, which an agent that was away may not have heard of. */
    public List<Release> releasedAround(long revision) {
        return sql.query(Release.class, """
                (select id, released_at as time from override_release where revision > ?)
                union all (select id, released_at from override_release where revision <= ? order by revision desc limit ?)
                """, revision, revision, RELEASES_KEPT);
    }

    /** Newest first. They rank above what the backup had, and below what has been ordered since they were found. */
    List<OverrideOrder> active() {
        return sql.query(OverrideOrder.class, """
                select id, action, endpoint, service, instance, percent, delay_millis as "delayMillis", expires_at as "expiresAt", true as held,
                       'Held by diverged agents' as reason, 'unknown' as author, found_at as "createdAt", found_at as "updatedAt",
                    (select max(since) + 1 from divergence) as "createdRevision"
                from held_override h
                where (expires_at is null or expires_at > ?) and ?::jsonb @> to_jsonb(action)
                  and not exists (select from override where id = h.id) and not exists (select from override_release where id = h.id)
                order by created_revision desc, id
                """, clock.instant(), Choices.words(OverrideAction.class));
    }

    /** Also forgets the releases that {@link #releasedAround} would no longer give. */
    void released(UUID id, Revision revision) {
        sql.update(
                "insert into override_release (id, revision, released_at) values (?, ?, ?) on conflict do nothing",
                id,
                revision.number(),
                revision.createdAt());
        sql.update("""
                delete from override_release where revision <= (
                    select revision from override_release where revision <= ? order by revision desc offset ? limit 1)
                """, lineages.divergedSince().orElse(Long.MAX_VALUE), RELEASES_KEPT);
    }
}
