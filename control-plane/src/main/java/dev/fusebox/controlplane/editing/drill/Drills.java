package dev.fusebox.controlplane.editing.drill;

import dev.fusebox.controlplane.editing.override.OverrideEvent;
import dev.fusebox.controlplane.editing.override.OverrideOrder;
import dev.fusebox.controlplane.platform.api.ProblemException;
import dev.fusebox.controlplane.platform.store.JobScheduler;
import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.controlplane.reporting.history.EventType;
import dev.fusebox.internal.format.Choices;
import dev.fusebox.internal.format.Texts;
import dev.fusebox.internal.policy.OverrideAction;
import io.quarkus.runtime.Startup;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response.Status;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.eclipse.microprofile.config.Config;
import org.jspecify.annotations.Nullable;

/** Keeps a record of each drill, which outlasts its override. */
@Startup
@Singleton
class Drills {
    private static final int MOST_LISTED = 2000;
    private static final int MOST_RESULTS = 10_000;
    private static final List<String> KNOWN_ACTIONS = Choices.words(OverrideAction.class);

    private static final String QUERY = """
            select id, action, drill.endpoint, drill.service, instance, percent, delay_millis as "delayMillis", reason, author,
                   started_at as "startedAt", ends_at as "endsAt", ends_at > ? as active,
                   coalesce(sum(calls), 0) as calls, coalesce(sum(failed), 0) as failed, coalesce(sum(fallbacks), 0) as fallbacks
            from drill left join drill_result result on drill_id = id
                 and result.service = coalesce(?::text, result.service) and result.endpoint = coalesce(?::text, result.endpoint)
            where ?::jsonb @> to_jsonb(action) and %s
            group by id order by active desc, started_at desc, id limit %d
            """;

    private final Sql sql;
    private final Clock clock;

    Drills(Sql sql, Clock clock, JobScheduler jobs, Config config) {
        this.sql = sql;
        this.clock = clock;
        long keptMillis = config.getValue("fusebox.keep-traffic-millis", Long.class);
        jobs.add(
                "prune old drills",
                Duration.ofMinutes(10),
                () -> sql.update(
                        "delete from drill where ends_at < ?", clock.instant().minusMillis(keptMillis)));
    }

    /** It commits with the override. */
    void overrideChanged(@Observes OverrideEvent news) {
        OverrideOrder order = news.order();
        if (!order.action().isDrill()) {
            return;
        }
        Instant end = news.type() == EventType.OVERRIDE_RELEASED
                ? news.time()
                : Objects.requireNonNullElse(order.expiresAt(), news.time());
        sql.update("""
                insert into drill (id, action, endpoint, service, instance, percent, delay_millis, reason, author, started_at, ends_at)
                select *, ?::timestamptz from jsonb_to_recordset(?::jsonb) as given (id uuid, action text, endpoint text, service text, instance text,
                    percent double precision, "delayMillis" bigint, reason text, author text, "createdAt" timestamptz)
                on conflict (id) do update
                set percent = excluded.percent, delay_millis = excluded.delay_millis, reason = excluded.reason, ends_at = excluded.ends_at
                """, end, List.of(order));
    }

    /** Those that are active first, and then the newest. With a service or an endpoint, only those that reach it, and only its calls. */
    List<Drill> list(@Nullable String service, @Nullable String endpoint) {
        String all = QUERY.formatted("true", MOST_LISTED);
        return sql.query(Drill.class, all, clock.instant(), service, endpoint, KNOWN_ACTIONS).stream()
                .filter(drill -> drill.calls() > 0
                        || ((service == null || drill.scope().reachesService(service))
                                && (endpoint == null || drill.scope().matchesEndpoint(endpoint))))
                .toList();
    }

    Drill find(String id) {
        String one = QUERY.formatted("id = ?", 1);
        return parseId(id).stream()
                .flatMap(key -> sql.query(Drill.class, one, clock.instant(), null, null, KNOWN_ACTIONS, key).stream())
                .findAny()
                .orElseThrow(
                        () -> new ProblemException(Status.NOT_FOUND, "There is no drill " + Texts.quote(id) + "."));
    }

    /** Those with the most failures that no fallback served come first. */
    List<Drill.DrillResult> resultsOf(Drill drill) {
        return sql.query(Drill.DrillResult.class, """
                select service, endpoint, calls, failed, fallbacks from drill_result where drill_id = ?
                order by failed - fallbacks desc, calls desc, service, endpoint limit ?
                """, drill.id(), MOST_RESULTS);
    }

    private static Optional<UUID> parseId(String id) {
        try {
            return Optional.of(UUID.fromString(id));
        } catch (IllegalArgumentException notAnId) {
            return Optional.empty();
        }
    }
}
