package dev.fusebox.controlplane.delivery.lease;

import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.internal.decider.Instance;
import jakarta.inject.Singleton;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Says which replica decides. The one that holds the row renews it twice a second, and another may take it after two seconds. The
 * holder stops half a second sooner by its own clock, so two never decide at once. Used by one thread.
 */
@Singleton
class DeciderElection {
    private static final long RENEW_AFTER = Duration.ofMillis(500).toNanos();
    private static final long LOOK_AFTER = Duration.ofMillis(250).toNanos();
    private static final long HELD_FOR = Duration.ofMillis(1500).toNanos();

    /** One replica's time as the decider. The number is when it began, in nanoseconds on the database's clock. */
    record Term(UUID replica, long number) {}

    record Key(String secret) {}

    private final Sql sql;
    private final UUID replica;
    private @Nullable Term known;
    private long asked = System.nanoTime() - HELD_FOR;

    DeciderElection(Sql sql, LeaseChannels channels) {
        this.sql = sql;
        this.replica = channels.replica;
    }

    /** Null if nobody decides. It stands only if it has a reason to, and then also says who is left out. */
    @Nullable
    Term current(boolean standing, Supplier<List<Instance>> leftOut) {
        long now = System.nanoTime();
        boolean own = isOwn();
        if (now - asked < (own ? RENEW_AFTER : LOOK_AFTER) && (known != null || !standing)) {
            return known;
        }
        known = null;
        Term other = own && standing
                ? null
                : first(
                        "select replica, term as number from lease_decider where until > now() and replica <> ?",
                        replica);
        known = other != null || !standing ? other : take(own, leftOut.get());
        asked = now;
        return known;
    }

    /** Whether this replica decides at this moment. */
    boolean isOwn() {
        return known != null && known.replica().equals(replica) && System.nanoTime() - asked < HELD_FOR;
    }

    /** The same for every decider on this database. */
    byte[] signingKey() {
        return sql.queryPromptly(Key.class, "select secret from lease_key")
                .get(0)
                .secret()
                .getBytes(StandardCharsets.UTF_8);
    }

    private @Nullable Term take(boolean continuing, List<Instance> leftOut) {
        return first("""
                insert into lease_decider as held (replica, term, until, left_out)
                values (?, extract(epoch from clock_timestamp()) * 1e9, now() + interval '2 seconds', ?::jsonb)
                on conflict (single) do update set replica = excluded.replica, until = excluded.until, left_out = excluded.left_out,
                    term = case when ? and held.replica = excluded.replica then held.term else excluded.term end
                where held.replica = excluded.replica or held.until <= now()
                returning replica, term as number
                """, replica, leftOut, continuing);
    }

    private @Nullable Term first(String query, Object... parameters) {
        return sql.queryPromptly(Term.class, query, parameters).stream()
                .findFirst()
                .orElse(null);
    }
}
