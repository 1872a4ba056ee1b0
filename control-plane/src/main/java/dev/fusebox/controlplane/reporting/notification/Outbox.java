package dev.fusebox.controlplane.reporting.notification;

import dev.fusebox.controlplane.platform.store.SecretKeys;
import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.internal.format.Choices;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jspecify.annotations.Nullable;

/** The queue of messages, in Postgres. A write joins its caller's transaction. */
@Singleton
class Outbox {
    private static final int MOST_PENDING = 1000;
    private static final String GONE = "It was not sent, since the target has answered 410 Gone";

    /**
     * A message that this replica is to send. No other will, unless half a minute passes with no outcome. The address,
     * the secret and the credential are encrypted.
     */
    record Claimed(
            long number,
            UUID id,
            Message message,
            int attempts,
            UUID targetId,
            Target.Format format,
            String keyId,
            String url,
            String secret,
            @Nullable String credential,
            @Nullable String dashboardUrl) {
        @Override
        public String toString() {
            return "notification " + number;
        }
    }

    private final Sql sql;
    private final SecretKeys keys;
    private final Optional<String> environment;

    Outbox(Sql sql, SecretKeys keys, @ConfigProperty(name = "fusebox.environment") Optional<String> environment) {
        this.sql = sql;
        this.keys = keys;
        this.environment = environment;
    }

    @Nullable
    String environment() {
        return environment.orElse(null);
    }

    /**
     * For those of the targets that have had no message on this subject. The lock keeps a target from being removed
     * meanwhile, which would fail the caller's transaction.
     */
    void add(List<UUID> targets, String subject, Message message) {
        if (targets.isEmpty()) {
            return;
        }
        sql.update("""
                insert into notification (target_id, target, subject, message, status, problem)
                select id, name, ?, ?::jsonb -> 0, case when problem is null then 'pending' else 'failed' end, problem
                from (select id, name, state from notification_target where ?::jsonb @> to_jsonb(id) for key share) target,
                     lateral (select case when target.state = 'gone' then ?
                                          when count(*) >= ? then 'There were already 1,000 messages waiting for this target' end as problem
                              from notification where target_id = target.id and status = 'pending') queue
                where not exists (select from notification where target_id = target.id and subject = ?)
                on conflict do nothing
                """, subject, List.of(message), targets, GONE, MOST_PENDING, subject);
    }

    /** Only the oldest of each target, so that a recovery never overtakes its opening. A newer format or type is left to newer replicas. */
    List<Claimed> claim() {
        return sql.query(
                Claimed.class,
                """
                update notification set attempts = attempts + 1, sending = true, next_attempt_at = now() + interval '30 seconds'
                from notification_target target
                where target.id = target_id and status = 'pending' and next_attempt_at <= now()
                  and state = 'active' and ?::jsonb @> to_jsonb(key_id) and ?::jsonb @> to_jsonb(format) and ?::jsonb @> (message -> 'type')
                  and number in (select min(number) from notification where status = 'pending' group by target_id)
                returning number, notification.id, message, attempts, target_id as "targetId", format, key_id as "keyId", url, secret,
                          credential, dashboard_url as "dashboardUrl"
                """,
                keys.ids(),
                Choices.words(Target.Format.class),
                Choices.words(Message.MessageType.class));
    }

    /** A failure that comes after another replica has taken the message over counts for nothing. */
    @Transactional
    void settle(Claimed claimed, Webhooks.Outcome outcome) {
        if (outcome.gone()) {
            sql.update("update notification_target set state = 'gone' where id = ?", claimed.targetId());
        }
        sql.update(
                """
                update notification set status = ?, problem = ?, refused = ?, sending = false,
                                        next_attempt_at = now() + ? * interval '1 millisecond'
                where number = ? and status = 'pending' and (attempts = ? or ?)
                """,
                Choices.word(outcome.status()),
                outcome.problem(),
                outcome.status() == Notification.DeliveryStatus.FAILED && !outcome.gone(),
                outcome.delay().toMillis(),
                claimed.number(),
                claimed.attempts(),
                outcome.status() == Notification.DeliveryStatus.DELIVERED);
        if (outcome.gone()) {
            giveUp(claimed.targetId(), GONE);
        }
    }

    /** Ends the wait of the messages that are due to be tried again. */
    void retryNow(UUID target) {
        sql.update(
                "update notification set next_attempt_at = now() where target_id = ? and status = 'pending' and not sending",
                target);
    }

    void giveUp(UUID target, String why) {
        sql.update(
                "update notification set status = 'failed', problem = ? where target_id = ? and status = 'pending'",
                why,
                target);
    }

    /** Gives up on what has waited for six hours, and forgets what is a month old. Returns whether it changed anything. */
    boolean tidy() {
        int late = sql.update("""
                update notification set status = 'failed', problem = coalesce(problem || '; it was', 'It was') || ' given up after six hours'
                where status = 'pending' and created_at < now() - interval '6 hours'
                """);
        // The latest message of an incident may have to be sent again.
        int old = sql.update("""
                delete from notification where created_at < now() - interval '30 days'
                  and not exists (select from incident where (target_id, subject) = (notification.target_id, notification.subject))
                """);
        return late + old > 0;
    }

    /** Newest first. */
    List<Notification> before(long number, int limit) {
        return sql.query(Notification.class, """
                select number, target, message, status, attempts, problem,
                       case when status = 'pending' then next_attempt_at end as "nextAttemptAt"
                from notification where number < ? order by number desc limit ?
                """, number, limit);
    }
}
