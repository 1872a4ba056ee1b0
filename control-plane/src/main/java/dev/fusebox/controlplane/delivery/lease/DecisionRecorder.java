package dev.fusebox.controlplane.delivery.lease;

import dev.fusebox.CircuitState;
import dev.fusebox.controlplane.editing.override.OverrideOrder;
import dev.fusebox.controlplane.editing.override.Overrides;
import dev.fusebox.controlplane.platform.live.Changes;
import dev.fusebox.controlplane.platform.live.Topic;
import dev.fusebox.controlplane.platform.store.JobScheduler;
import dev.fusebox.controlplane.platform.store.ScheduledJob;
import dev.fusebox.controlplane.reporting.history.Details;
import dev.fusebox.controlplane.reporting.history.EventType;
import dev.fusebox.controlplane.reporting.history.Evidence;
import dev.fusebox.controlplane.reporting.history.NewEvent;
import dev.fusebox.controlplane.reporting.history.Timeline;
import dev.fusebox.internal.decider.FleetTransition;
import dev.fusebox.internal.decider.Instance;
import dev.fusebox.internal.decider.LimitStatus;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Writes down what the decider has decided, on a thread of its own, so that no lease waits for the disk. */
@Startup
@Singleton
class DecisionRecorder {
    private static final int MAX_UNWRITTEN = 50_000;
    private static final int INSTANCES_NAMED = 20;

    private record Shown(long term, List<LimitStatus> limits) {}

    private final BlockingQueue<NewEvent> unwritten = new LinkedBlockingQueue<>(MAX_UNWRITTEN);
    private final AtomicReference<@Nullable Shown> shown = new AtomicReference<>();
    private final AtomicLong numbers = new AtomicLong();
    private final UUID replica;
    private final Timeline timeline;
    private final FleetLimits limits;
    private final Overrides overrides;
    private final Changes changes;
    private final Clock clock;
    private final ScheduledJob job;

    DecisionRecorder(
            LeaseChannels channels,
            Timeline timeline,
            FleetLimits limits,
            Overrides overrides,
            Changes changes,
            Clock clock,
            JobScheduler jobs) {
        this.replica = channels.replica;
        this.timeline = timeline;
        this.limits = limits;
        this.overrides = overrides;
        this.changes = changes;
        this.clock = clock;
        this.job = jobs.add("record the fleet's decisions", Duration.ofSeconds(1), this::write);
    }

    void add(List<FleetTransition> transitions) {
        for (FleetTransition transition : transitions) {
            if (unwritten.offer(toEvent(transition))) {
                job.nudge();
            }
        }
    }

    void show(long term, List<LimitStatus> statuses) {
        shown.set(new Shown(term, statuses));
        job.nudge();
    }

    /** An event stays until it is written, and its number makes writing it twice harmless. */
    private void write() {
        List<NewEvent> events = List.copyOf(unwritten);
        if (!events.isEmpty()) {
            List<OverrideOrder> drills = overrides.active().stream()
                    .filter(order -> order.action().isDrill() && order.instance() == null)
                    .toList();
            timeline.record(events.stream().map(event -> marked(event, drills)).toList());
            events.forEach(written -> unwritten.remove());
            changes.announce(Topic.EVENTS, Topic.CIRCUITS);
        }
        Shown latest = shown.getAndSet(null);
        if (latest != null) {
            limits.write(latest.term(), latest.limits());
        }
    }

    /** Pooled calls do not say what failed them, so a decision is put down to any drill that reaches all the instances. */
    private static NewEvent marked(NewEvent event, List<OverrideOrder> drills) {
        boolean drilled = drills.stream()
                .anyMatch(drill -> drill.scope().reachesService(Objects.requireNonNull(event.service()))
                        && drill.scope().matchesEndpoint(Objects.requireNonNull(event.endpoint())));
        return drilled ? event.with(((Details.OfTransition) event.details()).inDrill()) : event;
    }

    private NewEvent toEvent(FleetTransition transition) {
        Instant now = clock.instant();
        Details details = new Details.OfTransition(
                transition.from(),
                transition.to(),
                transition.cause(),
                transition.rules().policy(),
                transition.rules().version(),
                evidenceOf(transition),
                transition.to() == CircuitState.OPEN ? now.plusMillis(transition.openFor()) : null,
                null,
                null);
        return new NewEvent(
                EventType.TRANSITION,
                now,
                transition.endpoint(),
                transition.service(),
                null,
                details,
                replica,
                numbers.incrementAndGet());
    }

    private static @Nullable Evidence evidenceOf(FleetTransition transition) {
        var pooled = transition.evidence();
        if (pooled == null) {
            return null;
        }
        List<String> names = transition.instances().stream()
                .map(Instance::name)
                .sorted()
                .limit(INSTANCES_NAMED)
                .toList();
        return new Evidence(
                pooled.calls(),
                pooled.failures(),
                pooled.slowCalls(),
                pooled.failureThresholdPercent(),
                pooled.slowThresholdPercent().isPresent()
                        ? pooled.slowThresholdPercent().getAsDouble()
                        : null,
                Map.of(),
                new Evidence.Pool(transition.callers(), transition.instances().size(), names));
    }
}
