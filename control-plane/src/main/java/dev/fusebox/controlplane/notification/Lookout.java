package dev.fusebox.controlplane.notification;

import dev.fusebox.controlplane.circuit.CircuitCounts;
import dev.fusebox.controlplane.circuit.Counted;
import dev.fusebox.controlplane.history.EventType;
import dev.fusebox.controlplane.notification.Message.MessageType;
import dev.fusebox.controlplane.override.OverrideNews;
import dev.fusebox.controlplane.override.OverrideOrder;
import dev.fusebox.controlplane.override.Overrides;
import dev.fusebox.controlplane.store.Chores;
import io.quarkus.runtime.Startup;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/** Finds what is worth a message, for as long as there is a target. */
@Startup
@Singleton
class Lookout {
    private static final Duration LONGEST_WARNING = Duration.ofMinutes(5);

    private final Targets targets;
    private final CircuitCounts counts;
    private final CallHealthReader health;
    private final CircuitWatch circuits;
    private final Overrides overrides;
    private final Outbox outbox;
    private final Clock clock;

    Lookout(
            Targets targets,
            CircuitCounts counts,
            CallHealthReader health,
            CircuitWatch circuits,
            Overrides overrides,
            Outbox outbox,
            Clock clock,
            Chores chores) {
        this.targets = targets;
        this.counts = counts;
        this.health = health;
        this.circuits = circuits;
        this.overrides = overrides;
        this.outbox = outbox;
        this.clock = clock;
        chores.add("look for what to notify of", Duration.ofSeconds(1), this::look);
    }

    /** Its message commits with the override, so neither can be there without the other. */
    void overrideChanged(@Observes OverrideNews news) {
        OverrideOrder order = news.order();
        if (news.type() == EventType.OVERRIDE_STARTED) {
            tell(MessageType.OVERRIDE_STARTED, order, news.time(), Wording.started(order));
        } else if (news.type() != EventType.OVERRIDE_CHANGED) {
            tell(MessageType.OVERRIDE_ENDED, order, news.time(), Wording.ended(order, news.author()));
        }
    }

    private void look() {
        if (targets.any()) {
            List<Counted> all = counts.all();
            circuits.look(all, health.read(all));
            overrides.active().forEach(this::warnOfEnd);
        }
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
            tell(MessageType.OVERRIDE_ENDING, order, clock.instant(), Wording.ending(order, end));
        }
    }

    private void tell(MessageType type, OverrideOrder order, Instant time, String text) {
        String subject = type + " " + order.id() + " " + order.expiresAt();
        outbox.add(subject, new Message(type, time, text, outbox.environment(), null, null, order));
    }
}
