package dev.fusebox.controlplane.reporting.notification;

import dev.fusebox.controlplane.platform.live.Changes;
import dev.fusebox.controlplane.platform.live.Topic;
import dev.fusebox.controlplane.platform.store.JobScheduler;
import dev.fusebox.controlplane.platform.store.ScheduledJob;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Takes messages from the queue to their targets. A slow target holds up only its own messages. */
@Startup
@Singleton
class NotificationSender {
    private record Sent(Outbox.Claimed claimed, Webhooks.Outcome outcome) {}

    private final Queue<Sent> sent = new ConcurrentLinkedQueue<>();
    private final Outbox outbox;
    private final Webhooks webhooks;
    private final Changes changes;
    private final ScheduledJob job;

    NotificationSender(Outbox outbox, Webhooks webhooks, Changes changes, JobScheduler jobs) {
        this.outbox = outbox;
        this.webhooks = webhooks;
        this.changes = changes;
        this.job = jobs.add("send notifications", Duration.ofSeconds(1), this::deliver);
        jobs.add("tidy the notifications", Duration.ofMinutes(1), () -> {
            if (outbox.tidy()) {
                changes.announce(Topic.NOTIFICATIONS);
            }
        });
    }

    /** An outcome stays here until it is stored, so that an outage of the database sends nothing twice. */
    @SuppressWarnings("FutureReturnValueIgnored") // It never fails.
    private void deliver() {
        for (Sent done = sent.peek(); done != null; done = sent.peek()) {
            outbox.settle(done.claimed(), done.outcome());
            sent.remove();
            changes.announce(Topic.NOTIFICATIONS);
        }
        for (Outbox.Claimed claimed : outbox.claim()) {
            changes.announce(Topic.NOTIFICATIONS);
            webhooks.send(claimed).thenAccept(outcome -> {
                sent.add(new Sent(claimed, outcome));
                job.nudge();
            });
        }
    }
}
