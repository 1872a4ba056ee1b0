package dev.fusebox.controlplane.reporting.notification;

import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.controlplane.reporting.traffic.CircuitName;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/** The incidents that are open, one for each target and dependency. A resolved one stays until its target knows. */
@Singleton
class IncidentRows {
    /** One circuit, as its target was last told of it. */
    record Member(CircuitName circuit, Alarm.Cause cause, int open) {
        static Member of(Alarm alarm) {
            return new Member(alarm.circuit(), alarm.cause(), alarm.toldOpen());
        }
    }

    record Open(UUID target, String dependency, PagedIncident paged, Set<Member> members) {
        Set<CircuitName> circuits() {
            return members.stream().map(Member::circuit).collect(Collectors.toSet());
        }
    }

    record Stored(Open incident) {}

    private final Outbox outbox;
    private final Sql sql;

    IncidentRows(Outbox outbox, Sql sql) {
        this.outbox = outbox;
        this.sql = sql;
    }

    List<Open> all() {
        return sql.query(Stored.class, "select incident from incident where not resolved").stream()
                .map(Stored::incident)
                .toList();
    }

    /** Opens or updates it, and queues the message that says so. */
    void trigger(Open incident, Message message) {
        store(incident, message);
    }

    void resolve(Open incident, Message message) {
        store(
                new Open(
                        incident.target(),
                        incident.dependency(),
                        incident.paged().asResolved(),
                        Set.of()),
                message);
    }

    /** Drops the resolved ones whose targets have taken the news, or refused it for good. */
    void forgetResolved() {
        sql.update("""
                delete from incident using notification latest
                where (latest.target_id, latest.subject) = (incident.target_id, incident.subject)
                  and incident.resolved and (latest.status = 'delivered' or latest.refused)
                """);
    }

    /**
     * Puts an incident's latest message back into the queue if it was dropped. Alertmanager gets it again in any case, since
     * an alert lapses otherwise, and a restart loses them all. Using the same message keeps the list of messages short. News
     * is never held up: this waits until none is queued.
     */
    void requeue() {
        sql.update("""
                with due as (
                    update incident set queued_at = now() from notification_target target, notification latest
                    where target.id = incident.target_id and state = 'active'
                      and (latest.target_id, latest.subject) = (incident.target_id, incident.subject)
                      and ((latest.status = 'failed' and not latest.refused) or (format = 'alertmanager' and not resolved))
                      and queued_at < now() - interval '30 seconds'
                      and not exists (select from notification where target_id = target.id and status = 'pending')
                    returning latest.number)
                update notification set status = 'pending', attempts = 0, next_attempt_at = now(), created_at = now()
                from due where notification.number = due.number
                """);
    }

    private void store(Open incident, Message message) {
        String subject = UUID.randomUUID().toString();
        outbox.add(List.of(incident.target()), subject, message.forIncident(incident.paged()));
        sql.update(
                """
                insert into incident (target_id, dependency, incident, resolved, subject, queued_at)
                select id, ?, ?::jsonb -> 0, ?, ?, now() from notification_target where id = ?
                on conflict (target_id, dependency) do update
                set incident = excluded.incident, resolved = excluded.resolved, subject = excluded.subject, queued_at = now()
                """, incident.dependency(), List.of(incident), incident.paged().resolved(), subject, incident.target());
    }
}
