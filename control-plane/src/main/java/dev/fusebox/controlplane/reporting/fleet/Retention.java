package dev.fusebox.controlplane.reporting.fleet;

import dev.fusebox.controlplane.platform.live.Changes;
import dev.fusebox.controlplane.platform.live.Topic;
import dev.fusebox.controlplane.platform.store.JobScheduler;
import dev.fusebox.controlplane.platform.store.ScheduledJob;
import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.controlplane.reporting.history.Timeline;
import dev.fusebox.controlplane.reporting.traffic.TrafficLog;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import org.eclipse.microprofile.config.Config;

/** Deletes what agents reported long ago, in steps small enough not to hold anything up. */
@Startup
@Singleton
class Retention {
    private static final int STEP = 10_000;

    private final Sql sql;
    private final Timeline timeline;
    private final TrafficLog traffic;
    private final DeclaredPolicies declared;
    private final Changes changes;
    private final Clock clock;
    private final long keepTransitionsMillis;
    private final long keepTrafficMillis;
    private final ScheduledJob job;

    Retention(
            Sql sql,
            Timeline timeline,
            TrafficLog traffic,
            DeclaredPolicies declared,
            Changes changes,
            Clock clock,
            JobScheduler jobs,
            Config config) {
        this.sql = sql;
        this.timeline = timeline;
        this.traffic = traffic;
        this.declared = declared;
        this.changes = changes;
        this.clock = clock;
        this.keepTransitionsMillis = config.getValue("fusebox.keep-transitions-millis", Long.class);
        this.keepTrafficMillis = config.getValue("fusebox.keep-traffic-millis", Long.class);
        this.job = jobs.addPostponable("prune old reports", Duration.ofSeconds(15), this::prune);
    }

    void prune() {
        int deleted = forgetAgents()
                + forgetEndpointSets()
                + timeline.pruneTransitions(clock.instant().minusMillis(keepTransitionsMillis), STEP)
                + traffic.prune(clock.instant().minusMillis(keepTrafficMillis), STEP);
        sql.update("""
                delete from code_defaults
                where started_at < now() - interval '1 day' and service not in (select service from agent)
                """);
        declared.prune();
        sql.update("delete from refused_stream where minute < now() - interval '1 hour'");
        sql.update("""
                delete from replica
                where last_seen < now() - interval '1 day' and not exists (select from agent where replica_id = replica.id)
                """);
        // Instances depart by the clock alone.
        changes.announceHere(Topic.ofAgents());
        if (deleted >= STEP) {
            job.nudge();
        }
    }

    /** Those that left a day ago, unless they are all that is known of a silent service, and those that were restarted. */
    private int forgetAgents() {
        return sql.update("""
                delete from agent where start_id in (
                    select start_id from agent where start_id in (
                        select start_id from agent_presence old
                        where not reachable and (
                            (last_contact < now() - interval '1 day'
                                and not exists (select from silent_service silent where silent.service = old.service
                                                and old.last_contact > silent.last_contact - interval '5 minutes'))
                            or exists (select from agent newer where (newer.service, newer.instance) = (old.service, old.instance)
                                       and newer.started_at > old.started_at)))
                    limit ? for update skip locked)
                """, STEP);
    }

    private int forgetEndpointSets() {
        return sql.update("""
                delete from endpoint_set where digest in (
                    select digest from endpoint_set
                    where used_at < now() - interval '15 seconds' and not exists (select from agent where endpoint_set = digest)
                    limit ? for update skip locked)
                """, STEP);
    }
}
