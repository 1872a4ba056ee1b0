package dev.fusebox.controlplane.reporting.fleet;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.fusebox.controlplane.platform.store.Sql;
import io.quarkus.runtime.util.HashUtil;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes agents, their states and their transitions: a few statements for a batch of any size. */
@ApplicationScoped
class FleetTables {
    record EndpointSet(String digest, List<ReportConverter.Endpoint> endpoints) {}

    record Row(PendingWrite.Agent agent, @Nullable String endpointSet) {}

    record Written(UUID startId, long newlyDropped) {}

    record Name(String service, String instance) {}

    private final Sql sql;
    private final TransitionWriter transitions;
    private final ReplicaHeartbeat heartbeat;
    private final ObjectMapper json;

    FleetTables(Sql sql, TransitionWriter transitions, ReplicaHeartbeat heartbeat, ObjectMapper json) {
        this.sql = sql;
        this.transitions = transitions;
        this.heartbeat = heartbeat;
        this.json = json;
    }

    /** Returns how many more transitions have been dropped, here or by the agents, than any replica had counted. */
    @Transactional
    long write(List<PendingWrite> batch) {
        Map<List<ReportConverter.Endpoint>, EndpointSet> sets = new HashMap<>();
        List<Row> rows = new ArrayList<>();
        for (PendingWrite part : batch) {
            rows.add(new Row(
                    part.agent(),
                    part.endpoints() == null
                            ? null
                            : sets.computeIfAbsent(part.endpoints(), this::named)
                                    .digest()));
        }
        sql.rollBackIfAbandoned();
        if (!sets.isEmpty()) {
            writeSets(sets.values());
        }
        Map<UUID, Long> written = writeAgents(rows);
        List<PendingWrite> troubled = batch.stream()
                .filter(part -> part.troubles() != null
                        && written.containsKey(part.agent().identity().startId()))
                .toList();
        if (!troubled.isEmpty()) {
            replaceTroubles(troubled);
        }
        return transitions.write(batch)
                + written.values().stream().mapToLong(Long::longValue).sum();
    }

    /** A restart under the same name replaces the run before it, which would otherwise linger as unreachable. */
    void forgetReplaced(List<AgentIdentity> among) {
        sql.update(
                """
                delete from agent where start_id in (
                    select start_id from agent where start_id in (
                        select old.start_id
                        from jsonb_to_recordset(?::jsonb) as given (service text, instance text)
                        join agent_presence old using (service, instance)
                        join agent newer using (service, instance)
                        where newer.started_at > old.started_at and not old.reachable)
                    for update skip locked)
                """,
                among.stream()
                        .map(agent -> new Name(agent.service(), agent.instance()))
                        .toList());
    }

    private EndpointSet named(List<ReportConverter.Endpoint> endpoints) {
        return new EndpointSet(HashUtil.sha256(json.valueToTree(endpoints).toString()), endpoints);
    }

    private void writeSets(Collection<EndpointSet> sets) {
        sql.update("""
                insert into endpoint_set (digest, endpoints, used_at)
                select digest, endpoints, now() from jsonb_to_recordset(?::jsonb) as given (digest text, endpoints jsonb) order by 1
                on conflict (digest) do update set used_at = excluded.used_at
                """, sets);
    }

    /** An agent's new stream may open before its old one is seen to end, and the old one then has nothing more to say. */
    private Map<UUID, Long> writeAgents(List<Row> rows) {
        return sql.query(Written.class, """
                insert into agent (start_id, service, instance, agent_version, labels, started_at, uptime_ms, connected_at,
                                   replica_id, last_heard, said_goodbye, holding, endpoint_set, dropped_by_agent, dropped_by_server,
                                   exception_classes, token_hash, capabilities)
                select "startId", service, instance, "agentVersion", labels, "startedAt", "uptimeMillis", "connectedAt",
                       case when connected then ? end, now() - "silentMillis" * interval '1 millisecond', "saidGoodbye",
                       holding, "endpointSet", "droppedByAgent", 0, "exceptionClasses", "tokenHash", capabilities
                from jsonb_to_recordset(?::jsonb) as given (agent jsonb, "endpointSet" text),
                     jsonb_to_record(given.agent) as news (identity jsonb, "silentMillis" bigint, connected boolean,
                         "saidGoodbye" boolean, holding jsonb, "droppedByAgent" bigint, "exceptionClasses" jsonb),
                     jsonb_to_record(news.identity) as who ("startId" uuid, service text, instance text, "agentVersion" text,
                         labels jsonb, "startedAt" timestamptz, "uptimeMillis" bigint, "connectedAt" timestamptz, "tokenHash" text,
                         capabilities jsonb)
                order by 1
                on conflict (start_id) do update
                set uptime_ms = excluded.uptime_ms, connected_at = excluded.connected_at, replica_id = excluded.replica_id,
                    last_heard = excluded.last_heard, said_goodbye = excluded.said_goodbye, holding = excluded.holding,
                    token_hash = excluded.token_hash, capabilities = excluded.capabilities,
                    exception_classes = coalesce(excluded.exception_classes, agent.exception_classes),
                    endpoint_set = coalesce(excluded.endpoint_set, agent.endpoint_set),
                    dropped_by_agent = greatest(agent.dropped_by_agent, excluded.dropped_by_agent)
                where (excluded.uptime_ms, excluded.connected_at) >= (agent.uptime_ms, agent.connected_at)
                returning start_id as "startId",
                          dropped_by_agent - coalesce((select dropped_by_agent from agent old where old.start_id = agent.start_id), 0) as "newlyDropped"
                """, heartbeat.id(), rows).stream()
                .collect(Collectors.toMap(Written::startId, Written::newlyDropped));
    }

    private void replaceTroubles(List<PendingWrite> parts) {
        sql.update(
                "delete from troubled_breaker where start_id = any (array(select jsonb_array_elements_text(?::jsonb)::uuid))",
                parts.stream().map(part -> part.agent().identity().startId()).toList());
        sql.update(
                """
                insert into troubled_breaker (start_id, endpoint, state, forced, since, next_trial_at, drill)
                select * from jsonb_to_recordset(?::jsonb)
                    as given ("startId" uuid, endpoint text, state text, forced boolean, since timestamptz, "nextTrialAt" timestamptz, drill boolean)
                """,
                parts.stream()
                        .flatMap(part -> Objects.requireNonNull(part.troubles()).stream())
                        .toList());
    }
}
