package dev.fusebox.controlplane.reporting.notification;

import dev.fusebox.controlplane.access.token.Caller;
import dev.fusebox.controlplane.access.token.DatabaseRestored;
import dev.fusebox.controlplane.editing.revision.Revisions;
import dev.fusebox.controlplane.platform.api.IdempotencyKeys;
import dev.fusebox.controlplane.platform.api.ProblemException;
import dev.fusebox.controlplane.platform.store.SecretKeys;
import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.controlplane.reporting.history.Details;
import dev.fusebox.controlplane.reporting.history.EventType;
import dev.fusebox.controlplane.reporting.history.NewEvent;
import dev.fusebox.controlplane.reporting.history.Timeline;
import dev.fusebox.internal.format.Choices;
import dev.fusebox.internal.format.Texts;
import dev.fusebox.internal.format.Values;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.transaction.Transactional;
import jakarta.ws.rs.core.Response.Status;
import java.net.URI;
import java.security.SecureRandom;
import java.time.Clock;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** Adds, confirms and removes targets, each with its audit row. */
@ApplicationScoped
@Transactional
class Targets {
    private static final int MOST = 50;
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final String LOCKED =
            "Its address is encrypted under a key that this server lacks. Start the server with that key"
                    + " in FUSEBOX_OLD_SECRET_KEY, or remove the target and add it again";
    private static final String UNCONFIRMED = "It came from a backup, and its messages wait until an admin confirms it";

    /** A target that has just been added. */
    public record NewTarget(
            Target target,

            @Schema(description = "What its messages are signed with. Shown only this once.")
            String secret) {}

    record Exists(boolean exists) {}

    private final Sql sql;
    private final SecretKeys keys;
    private final IdempotencyKeys idempotency;
    private final Outbox outbox;
    private final Revisions revisions;
    private final Timeline timeline;
    private final Clock clock;

    Targets(
            Sql sql,
            SecretKeys keys,
            IdempotencyKeys idempotency,
            Outbox outbox,
            Revisions revisions,
            Timeline timeline,
            Clock clock) {
        this.sql = sql;
        this.keys = keys;
        this.idempotency = idempotency;
        this.outbox = outbox;
        this.revisions = revisions;
        this.timeline = timeline;
        this.clock = clock;
    }

    List<Target> all() {
        return sql.query(Target.class, """
                select id, name, format, origin, dashboard_url as "dashboardUrl", created_by as "createdBy", created_at as "createdAt",
                       standing.state, services, dependencies, types,
                       (select count(*) from notification where target_id = target.id and status = 'pending') as pending,
                       case when standing.state = 'locked' then ?
                            when standing.state = 'unconfirmed' then ?
                            when standing.state = 'gone' then last.problem || ', so it is sent nothing until an admin sends a test'
                            else last.problem end as problem
                from notification_target target
                cross join lateral (select case when not ?::jsonb @> to_jsonb(key_id) then 'locked' else target.state end as state) standing
                cross join lateral (select coalesce(
                    (select problem from notification
                     where target_id = target.id and (status = 'delivered' or problem is not null) and attempts > 0
                     order by number desc limit 1),
                    case when target.state = 'gone' then 'The target answered 410' end) as problem) last
                order by name
                """, LOCKED, UNCONFIRMED, keys.ids());
    }

    Target find(String id) {
        return all().stream()
                .filter(target -> target.id().toString().equals(id))
                .findFirst()
                .orElseThrow(() -> new ProblemException(
                        Status.NOT_FOUND, "There is no target with the id " + Texts.quote(id) + "."));
    }

    NewTarget add(Values request, Caller caller) {
        revisions.lock();
        List<Target> existing = all();
        String name = request.get(TargetFields.NAME);
        if (existing.stream().anyMatch(target -> target.name().equals(name))) {
            throw new ProblemException(Status.CONFLICT, "There is already a target named " + name + ".", "name");
        }
        if (existing.size() >= MOST) {
            throw new ProblemException(Status.CONFLICT, "There are already 50 targets, which is the limit.");
        }
        byte[] key = new byte[32];
        RANDOM.nextBytes(key);
        String secret = Webhooks.SECRET_PREFIX + Base64.getEncoder().encodeToString(key);
        UUID id = UUID.randomUUID();
        URI url = TargetFields.address(request);
        sql.update(
                """
                insert into notification_target (id, name, format, origin, key_id, url, secret, dashboard_url, created_by, created_at,
                                                 services, dependencies, types, credential)
                values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?::jsonb, ?::jsonb, ?::jsonb, ?)
                """,
                id,
                name,
                Choices.word(request.get(TargetFields.FORMAT)),
                url.getScheme() + "://" + url.getRawAuthority(),
                keys.currentId(),
                keys.encrypt(url.toString()),
                keys.encrypt(secret),
                request.find(TargetFields.DASHBOARD_URL).orElse(null),
                caller.name(),
                clock.instant(),
                request.find(TargetFields.SERVICES).orElse(null),
                request.find(TargetFields.DEPENDENCIES).orElse(null),
                request.find(TargetFields.TYPES).orElse(null),
                TargetFields.credential(request).map(keys::encrypt).orElse(null));
        audit(EventType.TARGET_ADDED, name, caller);
        return new NewTarget(find(id.toString()), secret);
    }

    Target confirm(String id, Caller caller) {
        Target target = find(id);
        if (sql.update(
                        "update notification_target set state = 'active' where id = ? and state = 'unconfirmed'",
                        target.id())
                > 0) {
            audit(EventType.TARGET_CONFIRMED, target.name(), caller);
        }
        return find(id);
    }

    /** Whoever asks for a test has often just mended the target, so what waits for it is tried at once too. */
    void test(String id, Caller caller) {
        Target target = find(id);
        if (target.state() == Target.TargetState.LOCKED || target.state() == Target.TargetState.UNCONFIRMED) {
            throw new ProblemException(
                    Status.CONFLICT, "Nothing can be sent to " + target.name() + ". " + target.problem() + ".");
        }
        sql.update("update notification_target set state = 'active' where id = ? and state = 'gone'", target.id());
        idempotency.claim();
        outbox.retryNow(target.id());
        String text = caller.name() + " sent this to test the target.";
        testMessages(
                        target.format(),
                        Message.plain(Message.MessageType.TEST, clock.instant(), text, outbox.environment()))
                .forEach(message ->
                        outbox.add(List.of(target.id()), UUID.randomUUID().toString(), message));
    }

    /** At PagerDuty it is resolved at once. Alertmanager would then tell nobody, so there it is left to lapse. */
    private static List<Message> testMessages(Target.Format format, Message test) {
        PagedIncident incident = new PagedIncident("fusebox-test-" + UUID.randomUUID(), test.time(), null, null, false);
        return switch (format) {
            case JSON, SLACK -> List.of(test);
            case PAGERDUTY -> List.of(test.forIncident(incident), test.forIncident(incident.asResolved()));
            case ALERTMANAGER -> List.of(test.forIncident(incident));
        };
    }

    /** With the last one go the alarms, which nobody will keep up to date. */
    Target remove(String id, Caller caller) {
        revisions.lock();
        Target target = find(id);
        sql.query(Exists.class, "select true as exists from notification_target where id = ? for update", target.id());
        outbox.giveUp(target.id(), "The target was removed first");
        sql.update("delete from notification_target where id = ?", target.id());
        sql.update("delete from alarm where not exists (select from notification_target)");
        audit(EventType.TARGET_REMOVED, target.name(), caller);
        return target;
    }

    private void audit(EventType type, String name, Caller caller) {
        timeline.record(NewEvent.housekeeping(type, clock.instant(), null, new Details.OfTarget(caller.name(), name)));
    }

    /** A target may have been replaced since the backup, and must not get messages again unannounced. */
    void suspendAll(@Observes DatabaseRestored restored) {
        sql.update("update notification_target set state = 'unconfirmed' where state = 'active'");
    }
}
