package dev.fusebox.controlplane.fleet;

import dev.fusebox.controlplane.history.NewEvent;
import dev.fusebox.controlplane.history.Timeline;
import dev.fusebox.controlplane.store.Sql;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Writes agents, their states and their transitions: a few statements for a batch of any size. */
@ApplicationScoped
class FleetTables {
    /** An agent's new stream may open before its old one is seen to end, and then the new one has the last word. */
    private static final Comparator<Unwritten> STALEST_FIRST = Comparator.<Unwritten, Boolean>comparing(
                    part -> part.agent().connected())
            .thenComparing(part -> -part.agent().silentMillis());

    private final Sql sql;
    private final Timeline timeline;

    FleetTables(Sql sql, Timeline timeline) {
        this.sql = sql;
        this.timeline = timeline;
    }

    @Transactional
    void write(List<Unwritten> batch) {
        Map<UUID, Unwritten> newest = new HashMap<>();
        batch.stream()
                .sorted(STALEST_FIRST)
                .forEach(part -> newest.put(part.agent().identity().startId(), part));
        writeAgents(newest.values().stream().map(Unwritten::agent).toList());

        List<Reported.State> states =
                newest.values().stream().flatMap(part -> part.states().stream()).toList();
        if (!states.isEmpty()) {
            writeStates(states);
        }
        List<NewEvent> transitions =
                batch.stream().flatMap(part -> part.transitions().stream()).toList();
        if (!transitions.isEmpty()) {
            timeline.record(transitions);
        }
        if (batch.stream().anyMatch(part -> part.isNews())) {
            forgetReplaced();
        }
    }

    /** A restart under the same name replaces the run before it, which would otherwise linger as unreachable. */
    void forgetReplaced() {
        sql.update("""
                delete from agent where start_id in (
                    select old.start_id from agent_presence old
                    join agent newer on (newer.service, newer.instance) = (old.service, old.instance) and newer.started_at > old.started_at
                    where not old.reachable)
                """);
    }

    int forgetDeparted(int atMost) {
        return sql.update(
                "delete from agent where start_id in (select start_id from agent where last_contact < now() - interval '1 day' limit ?)",
                atMost);
    }

    /** A stream that has ended may change the row only if no other has taken it over. */
    private void writeAgents(List<Unwritten.Agent> agents) {
        sql.update("""
                insert into agent (start_id, stream_id, service, instance, agent_version, labels, started_at, last_contact,
                                   connected, said_goodbye, revision, revision_id, content_id, refusals, dropped_transitions)
                select (identity ->> 'startId')::uuid, (identity ->> 'streamId')::uuid, identity ->> 'service', identity ->> 'instance',
                       identity ->> 'agentVersion', identity -> 'labels', (identity ->> 'startedAt')::timestamptz,
                       now() - "silentMillis" * interval '1 millisecond', connected, "saidGoodbye",
                       (holding ->> 'revision')::bigint, holding ->> 'revisionId', holding ->> 'contentId',
                       coalesce(holding -> 'refusals', '[]'), "droppedTransitions"
                from jsonb_to_recordset(?::jsonb) as given (identity jsonb, "silentMillis" bigint, connected boolean,
                                                            "saidGoodbye" boolean, holding jsonb, "droppedTransitions" bigint)
                order by 1
                on conflict (start_id) do update
                set stream_id = excluded.stream_id, last_contact = excluded.last_contact, connected = excluded.connected,
                    said_goodbye = excluded.said_goodbye, revision = excluded.revision, revision_id = excluded.revision_id,
                    content_id = excluded.content_id, refusals = excluded.refusals,
                    dropped_transitions = greatest(agent.dropped_transitions, excluded.dropped_transitions)
                where excluded.connected or excluded.said_goodbye or agent.stream_id = excluded.stream_id
                """, agents);
    }

    private void writeStates(List<Reported.State> states) {
        sql.update("""
                insert into endpoint_state (start_id, endpoint, state, forced, override_id, since, next_trial_at, policy, policy_version)
                select * from jsonb_to_recordset(?::jsonb) as given ("startId" uuid, endpoint text, state text, forced text,
                    "overrideId" text, since timestamptz, "nextTrialAt" timestamptz, policy text, "policyVersion" bigint)
                on conflict (start_id, endpoint) do update
                set state = excluded.state, forced = excluded.forced, override_id = excluded.override_id, since = excluded.since,
                    next_trial_at = excluded.next_trial_at, policy = excluded.policy, policy_version = excluded.policy_version
                """, states);
    }
}
