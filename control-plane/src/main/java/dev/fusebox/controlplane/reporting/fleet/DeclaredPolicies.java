package dev.fusebox.controlplane.reporting.fleet;

import dev.fusebox.internal.policy.KnownParts;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.protocol.PolicyMessages;
import dev.fusebox.protocol.v1.Policy;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** The own numbers of the circuits that run through another library's decorators. They are only shown, never sent. */
@Startup
@Singleton
public class DeclaredPolicies {
    private static final int MOST_BYTES = 4096;

    record Row(String service, String endpoint, Instant startedAt, Map<String, Object> policy) {
        List<String> key() {
            return List.of(service, endpoint);
        }
    }

    private final Map<List<String>, Row> unwritten = new ConcurrentHashMap<>();
    private final Sql sql;

    DeclaredPolicies(Sql sql, JobScheduler jobs) {
        this.sql = sql;
        jobs.add("record decorators' numbers", Duration.ofSeconds(1), this::write);
    }

    /** Looks them up by service and endpoint, from memory. */
    public BiFunction<String, String, Optional<VersionedPolicy>> ofAll(Collection<String> services) {
        Map<List<String>, Row> rows =
                sql.query(Row.class, """
                select service, endpoint, started_at as "startedAt", policy from declared_policy
                where service in (select jsonb_array_elements_text(?::jsonb))""", services).stream().collect(Collectors.toMap(Row::key, row -> row));
        return (service, endpoint) -> Optional.ofNullable(rows.get(List.of(service, endpoint)))
                .map(row -> new VersionedPolicy(KnownParts.of(row.policy()).policy(), VersionedPolicy.FROM_CODE));
    }

    /** Throws an {@link IllegalArgumentException} for one that is not valid. Parts that only a newer agent knows are left out. */
    void note(AgentIdentity agent, String endpoint, Policy message) {
        if (message.getSerializedSize() > MOST_BYTES) {
            throw new IllegalArgumentException("A declared policy may have at most 4 kB");
        }
        var policy = KnownParts.of(PolicyMessages.fieldsOf(message)).policy();
        if (!policy.endpoint().equals(endpoint) || policy.service().isPresent()) {
            throw new IllegalArgumentException("The policy declared for " + endpoint + " must name just that endpoint");
        }
        Row row = new Row(agent.service(), endpoint, agent.startedAt(), policy.toMap());
        unwritten.merge(row.key(), row, (old, given) -> given.startedAt().isBefore(old.startedAt()) ? old : given);
    }

    /** Those that none of a service's present instances has declared, and those of services that are gone. */
    void prune() {
        sql.update("""
                delete from declared_policy declared
                where started_at < coalesce(
                    (select min(started_at) - interval '5 seconds' from agent_presence where service = declared.service and not departed),
                    case when not exists (select from agent where service = declared.service) then now() - interval '1 day' end)
                """);
    }

    /** A start time is worked out anew for each stream, so one instance's may differ a little. */
    private void write() {
        List<Row> rows = List.copyOf(unwritten.values());
        if (rows.isEmpty()) {
            return;
        }
        sql.update("""
                insert into declared_policy
                select * from jsonb_to_recordset(?::jsonb) as given (service text, endpoint text, "startedAt" timestamptz, policy jsonb)
                order by service, endpoint
                on conflict (service, endpoint) do update set started_at = excluded.started_at, policy = excluded.policy
                where excluded.started_at > declared_policy.started_at - interval '1 second'
                """, rows);
        rows.forEach(row -> unwritten.remove(row.key(), row));
    }
}
