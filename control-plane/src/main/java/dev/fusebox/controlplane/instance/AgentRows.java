package dev.fusebox.controlplane.instance;

import dev.fusebox.controlplane.store.Sql;
import jakarta.inject.Singleton;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Singleton
class AgentRows {
    private final Sql sql;

    AgentRows(Sql sql) {
        this.sql = sql;
    }

    /** By name. A null filter passes everything. */
    List<AgentRow> find(@Nullable String service, @Nullable String instance) {
        return sql.query(AgentRow.class, """
                select service, a.instance, start_id as "startId", reachable, departed, revision, r.number as "ownRevision",
                       content_id as "contentId", last_contact as "lastContact", started_at as "startedAt",
                       agent_version as "agentVersion", labels, refusals, dropped_transitions as "droppedTransitions"
                from agent_presence a left join revision r on r.number = a.revision and r.id::text = a.revision_id
                where coalesce(service = ?, true) and coalesce(a.instance = ?, true)
                order by service, a.instance, started_at desc
                """, service, instance);
    }
}
