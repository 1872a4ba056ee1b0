package dev.fusebox.controlplane.reporting.fleet;

import dev.fusebox.Policy;
import dev.fusebox.controlplane.platform.store.JobScheduler;
import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.internal.policy.KnownParts;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.protocol.PolicyMessages;
import dev.fusebox.protocol.v1.EndpointState;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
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

    /** An instance is known here by its start. That is worked out anew for each stream, so starts this close count as one. */
    private static final String START_TOLERANCE = "interval '2 seconds'";

    record Row(String service, String endpoint, Map<String, Object> policy) {}

    /** A row, the first and the last start of an instance that has declared it, and when the last one did. */
    record Sighting(Row row, Instant first, Instant last, Instant declared) {
        Sighting and(Sighting later) {
            Sighting newest = last.isAfter(later.last) ? this : later;
            return new Sighting(row, Collections.min(List.of(first, later.first)), newest.last, newest.declared);
        }
    }

    private final Map<Row, Sighting> unwritten = new ConcurrentHashMap<>();
    private final Sql sql;

    DeclaredPolicies(Sql sql, JobScheduler jobs) {
        this.sql = sql;
        jobs.add("record decorators' numbers", Duration.ofSeconds(1), this::write);
    }

    /** Looks up the latest of the newest instance by service and endpoint, from memory. */
    public BiFunction<String, String, Optional<VersionedPolicy>> ofAll(Collection<String> services) {
        Map<List<String>, Row> rows = sql.query(Row.class, """
                select distinct on (service, endpoint) service, endpoint, policy
                from (select *, max(last_start) over (partition by service, endpoint) as newest
                      from declared_policy where service in (select jsonb_array_elements_text(?::jsonb))) known
                where last_start > newest - %s order by service, endpoint, declared_at desc""".formatted(START_TOLERANCE), services).stream()
                .collect(Collectors.toMap(row -> List.of(row.service(), row.endpoint()), row -> row));
        return (service, endpoint) -> Optional.ofNullable(rows.get(List.of(service, endpoint)))
                .map(row -> new VersionedPolicy(KnownParts.of(row.policy()).policy(), VersionedPolicy.FROM_CODE));
    }

    /** Throws an {@link IllegalArgumentException} for one that is not valid. Parts that only a newer agent knows are left out. */
    void note(AgentIdentity agent, EndpointState message, Instant now) {
        String endpoint = message.getEndpoint();
        if (message.getSerializedSize() > MOST_BYTES) {
            throw new IllegalArgumentException("A declared policy may have at most 4 kB");
        }
        Map<String, Object> fields = new HashMap<>(PolicyMessages.fieldsOf(message.getDeclared()));
        if (!message.getDeclaredWarning().isEmpty()) {
            fields.put("description", message.getDeclaredWarning());
        }
        Policy policy = KnownParts.of(fields).policy();
        if (!policy.endpoint().equals(endpoint) || policy.service().isPresent()) {
            throw new IllegalArgumentException("The policy declared for " + endpoint + " must name just that endpoint");
        }
        Row row = new Row(agent.service(), endpoint, policy.toMap());
        unwritten.merge(row, new Sighting(row, agent.startedAt(), agent.startedAt(), now), Sighting::and);
    }

    /**
     * Those that their instances have replaced, those that no present instance can have declared, and those of services that are gone.
     * A row's instance may not have been recorded yet.
     */
    void prune() {
        sql.update("""
                delete from declared_policy replaced where exists (
                    select from declared_policy later
                    where (later.service, later.endpoint) = (replaced.service, replaced.endpoint)
                      and later.declared_at > replaced.declared_at
                      and later.first_start < replaced.first_start + %1$s
                      and later.last_start > replaced.last_start - %1$s)
                """.formatted(START_TOLERANCE));
        sql.update("""
                delete from declared_policy declared where (
                    select case when count(*) = 0 then last_start < now() - interval '1 day' else
                        bool_or(not departed) and max(started_at) > last_start - %1$s and not bool_or(
                            not departed and started_at between first_start - %1$s and last_start + %1$s) end
                    from agent_presence where service = declared.service)
                """.formatted(START_TOLERANCE));
    }

    private void write() {
        List<Sighting> all = List.copyOf(unwritten.values());
        if (all.isEmpty()) {
            return;
        }
        sql.update("""
                insert into declared_policy as known
                select "row" ->> 'service', "row" ->> 'endpoint', encode(sha256(convert_to("row" ->> 'policy', 'UTF8')), 'hex'),
                       min(first), max(last), "row" -> 'policy', max(declared)
                from jsonb_to_recordset(?::jsonb) as given ("row" jsonb, first timestamptz, last timestamptz, declared timestamptz)
                group by "row" order by 1, 2, 3
                on conflict (service, endpoint, digest) do update
                set first_start = least(known.first_start, excluded.first_start), last_start = greatest(known.last_start, excluded.last_start),
                    declared_at = case when excluded.last_start > known.last_start - %s
                                       then excluded.declared_at else known.declared_at end
                """.formatted(START_TOLERANCE), all);
        all.forEach(written -> unwritten.remove(written.row(), written));
    }
}
