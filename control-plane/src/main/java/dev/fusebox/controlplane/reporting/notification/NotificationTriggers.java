package dev.fusebox.controlplane.reporting.notification;

import dev.fusebox.controlplane.access.approval.ChangeRequested;
import dev.fusebox.controlplane.editing.override.OverrideEvent;
import dev.fusebox.controlplane.editing.override.OverrideOrder;
import dev.fusebox.controlplane.editing.override.Overrides;
import dev.fusebox.controlplane.platform.store.JobScheduler;
import dev.fusebox.controlplane.reporting.circuit.CircuitCounts;
import dev.fusebox.controlplane.reporting.circuit.CircuitInstances;
import dev.fusebox.controlplane.reporting.history.EventType;
import dev.fusebox.controlplane.reporting.notification.Message.MessageType;
import io.quarkus.runtime.Startup;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.UUID;

/** Finds what is worth a message, for as long as there is a target. */
@Startup
@Singleton
class NotificationTriggers {
    private static final Duration LONGEST_WARNING = Duration.ofMinutes(5);

    private final Subscriptions subscriptions;
    private final CircuitCounts counts;
    private final CallHealthReader health;
    private final CircuitWatch circuits;
    private final Overrides overrides;
    private final Outbox outbox;
    private final Clock clock;

    NotificationTriggers(
            Subscriptions subscriptions,
            CircuitCounts counts,
            CallHealthReader health,
            CircuitWatch circuits,
            Overrides overrides,
            Outbox outbox,
            Clock clock,
            JobScheduler jobs) {
        this.subscriptions = subscriptions;
        this.counts = counts;
        this.health = health;
        this.circuits = circuits;
        this.overrides = overrides;
        this.outbox = outbox;
        this.clock = clock;
        jobs.add("look for what to notify of", Duration.ofSeconds(1), this::look);
    }

    /** Its message commits with the override, so neither can be there without the other. */
    void overrideChanged(@Observes OverrideEvent news) {
        OverrideOrder order = news.order();
        if (news.type() == EventType.OVERRIDE_STARTED) {
            tell(MessageType.OVERRIDE_STARTED, order, news.time(), MessageWording.started(order));
        } else if (news.type() != EventType.OVERRIDE_CHANGED) {
            tell(MessageType.OVERRIDE_ENDED, order, news.time(), MessageWording.ended(order, news.author()));
        }
    }

    void changeRequested(@Observes ChangeRequested news) {
        MessageType type = MessageType.CHANGE_REQUESTED;
        outbox.add(
                subscriptions.targetsOf(type, news.scopes()),
                UUID.randomUUID().toString(),
                Message.plain(type, clock.instant(), MessageWording.requested(news.request()), outbox.environment()));
    }

    private void look() {
        List<Subscription> targets = subscriptions.all();
        if (targets.isEmpty()) {
            subscriptions.noteCircuits(null);
            return;
        }
        List<CircuitInstances> all = counts.withoutDrills();
        subscriptions.noteCircuits(all);
        circuits.look(targets, all, health.read(all));
        overrides.active().forEach(this::warnOfEnd);
    }

    /** Five minutes before, or in the last quarter of a short one. */
    private void warnOfEnd(OverrideOrder order) {
        Instant end = order.expiresAt();
        if (end == null || order.held()) {
            return;
        }
        Duration warning = Collections.min(List.of(
                LONGEST_WARNING, Duration.between(order.createdAt(), end).dividedBy(4)));
        if (clock.instant().isAfter(end.minus(warning))) {
            tell(MessageType.OVERRIDE_ENDING, order, clock.instant(), MessageWording.ending(order, end));
        }
    }

    private void tell(MessageType type, OverrideOrder order, Instant time, String text) {
        String subject = type + " " + order.id() + " " + order.expiresAt();
        outbox.add(
                subscriptions.targetsOf(type, List.of(order.scope())),
                subject,
                new Message(type, time, text, outbox.environment(), null, null, order, null));
    }
}
