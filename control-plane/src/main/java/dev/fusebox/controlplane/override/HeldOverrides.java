package dev.fusebox.controlplane.override;

import dev.fusebox.controlplane.store.Sql;
import dev.fusebox.internal.policy.OverrideAction;
import dev.fusebox.internal.policy.Scope;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The overrides that diverged agents hold and the database has lost. They are listed, and sent to nobody. */
@Singleton
public class HeldOverrides {
    private static final int MAX_HELD = 1000;

    /** An override as a snapshot has it. */
    public record Held(
            UUID id,
            OverrideAction action,
            String endpoint,
            @Nullable String service,
            @Nullable String instance,
            @Nullable Double percent,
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
                    order.expiresAt());
        }

        public Scope scope() {
            return new Scope(endpoint, service, instance);
        }
    }

    record Released(UUID id) {}

    private final Sql sql;
    private final Clock clock;

    HeldOverrides(Sql sql, Clock clock) {
        this.sql = sql;
        this.clock = clock;
    }

    public void note(Collection<Held> overrides) {
        sql.update("""
                insert into held_override
                select *, ? from jsonb_to_recordset(?::jsonb) as given (id uuid, action text, endpoint text, service text,
                    instance text, percent double precision, "expiresAt" timestamptz)
                limit greatest(0, ? - (select count(*) from held_override))
                on conflict (id) do nothing
                """, clock.instant(), overrides, MAX_HELD);
    }

    public void forgetAll() {
        sql.update("delete from held_override");
    }

    public List<UUID> releasedAfter(long revision) {
        return sql
                .query(Released.class, "select id from override_release where revision > ? order by revision", revision)
                .stream()
                .map(Released::id)
                .toList();
    }

    List<OverrideOrder> active() {
        return sql.query(OverrideOrder.class, """
                select id, action, endpoint, service, instance, percent, expires_at as "expiresAt", true as held,
                       'Held by diverged agents' as reason, 'unknown' as author, found_at as "createdAt", found_at as "updatedAt"
                from held_override h
                where (expires_at is null or expires_at > ?)
                  and not exists (select from override where id = h.id) and not exists (select from override_release where id = h.id)
                order by found_at desc, id
                """, clock.instant());
    }

    void released(UUID id, long revision) {
        sql.update("insert into override_release (id, revision) values (?, ?) on conflict do nothing", id, revision);
    }
}
