package dev.fusebox.controlplane.reporting.fleet;

import dev.fusebox.controlplane.platform.store.Sql;
import jakarta.inject.Singleton;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Singleton
class AgentRows {
    private static final String STANDING =
            "jsonb_build_object('service', service, 'reachable', reachable, 'departed', departed and locked_out is null, 'holding', holding,"
                    + " 'capabilities', capabilities) as standing";

    private static final String AGENTS =
            "agent_presence join (select start_id, capabilities from agent) declared using (start_id) left join locked_out_agent using (start_id)";

    /** The instances that stand alike. However large the fleet, there are few of these for each service. */
    record Cohort(AgentState standing, List<String> instances) {}

    record Count(int count) {}

    private final Sql sql;

    AgentRows(Sql sql) {
        this.sql = sql;
    }

    /** By name. A null filter passes everything. */
    List<AgentRow> find(@Nullable String service, @Nullable String instance) {
        return sql.query(AgentRow.class, """
                select %s, instance, start_id as "startId", last_contact as "lastContact", started_at as "startedAt",
                       agent_version as "agentVersion", labels, dropped_by_agent + dropped_by_server as "droppedTransitions",
                       locked_out as "lockedOut"
                from %s
                where coalesce(service = ?, true) and coalesce(instance = ?, true)
                order by service, instance, started_at desc
                """.formatted(STANDING, AGENTS), service, instance);
    }

    int countLockedOut() {
        return sql.query(Count.class, "select count(*) as count from locked_out_agent")
                .get(0)
                .count();
    }

    /** Those that have not departed, by service. */
    List<Cohort> cohorts() {
        return sql.query(Cohort.class, """
                select %s, array_agg(instance) as instances
                from %s where not departed or locked_out is not null
                group by service, reachable, departed, locked_out, holding, capabilities order by service
                """.formatted(STANDING, AGENTS));
    }
}
