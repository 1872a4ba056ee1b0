package dev.fusebox.controlplane.fleet;

import dev.fusebox.controlplane.history.NewEvent;
import dev.fusebox.controlplane.traffic.TrafficLog;
import dev.fusebox.protocol.v1.AgentMessage;
import dev.fusebox.protocol.v1.EndpointState;
import dev.fusebox.protocol.v1.Hello;
import dev.fusebox.protocol.v1.Transition;
import dev.fusebox.protocol.v1.Transitions;
import java.time.Clock;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** What the agent on one stream has said that is not yet in the database. A newer state replaces an older one. */
public final class Presence {
    /** Far more than an agent keeps unacknowledged, so only a broken one gets here. */
    private static final int MAX_UNWRITTEN = 50_000;

    private final AgentIdentity identity;
    private final Fleet fleet;
    private final TrafficLog traffic;
    private final Clock clock;
    private final LongConsumer onStored;
    private final Map<String, Reported.State> states = new HashMap<>();
    private final NavigableMap<Long, NewEvent> transitions = new TreeMap<>();

    private Reported.@Nullable Holding holding;
    private Instant lastTransition = Instant.MIN;
    private long lastHeard;
    private long droppedTransitions;
    private boolean connected = true;
    private boolean saidGoodbye;
    private long newsCount;
    private long newsWritten;

    Presence(AgentIdentity identity, Fleet fleet, TrafficLog traffic, Clock clock, LongConsumer onStored) {
        this.identity = identity;
        this.fleet = fleet;
        this.traffic = traffic;
        this.clock = clock;
        this.onStored = onStored;
    }

    public String service() {
        return identity.service();
    }

    public String instance() {
        return identity.instance();
    }

    /** Throws an {@link IllegalArgumentException} for a message that is not valid. */
    public synchronized void receive(AgentMessage message) {
        lastHeard = System.nanoTime();
        if (states.size() + transitions.size() > MAX_UNWRITTEN) {
            throw new IllegalArgumentException(
                    "The agent sent more than " + MAX_UNWRITTEN + " states and transitions at once");
        }
        switch (message.getKindCase()) {
            case APPLIED -> holding = Reported.holding(message.getApplied());
            case STATES -> message.getStates().getEndpointsList().forEach(this::add);
            case TRANSITIONS -> add(message.getTransitions());
            case REPORT -> traffic.add(identity.service(), message.getReport());
            case GOODBYE -> saidGoodbye = true;
            case HELLO, HEARTBEAT, KIND_NOT_SET -> {}
        }
        changed(message.hasApplied() || message.hasStates() || message.hasTransitions() || message.hasGoodbye());
    }

    public synchronized void disconnected() {
        connected = false;
        changed(true);
    }

    synchronized void start(Hello hello) {
        lastHeard = System.nanoTime();
        holding = hello.hasHolding() ? Reported.holding(hello.getHolding()) : null;
        changed(true);
    }

    synchronized Unwritten unwritten() {
        long silentMillis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - lastHeard);
        Unwritten.Agent agent =
                new Unwritten.Agent(identity, silentMillis, connected, saidGoodbye, holding, droppedTransitions);
        return new Unwritten(
                this,
                newsCount,
                newsCount != newsWritten,
                agent,
                List.copyOf(states.values()),
                List.copyOf(transitions.values()));
    }

    /** Forgets what was written, but not what has come since. */
    synchronized void written(Unwritten part) {
        newsWritten = part.newsCount();
        part.states().forEach(state -> states.remove(state.endpoint(), state));
        if (!part.transitions().isEmpty()) {
            long through = Objects.requireNonNull(
                    part.transitions().get(part.transitions().size() - 1).number());
            transitions.headMap(through, true).clear();
            onStored.accept(through);
        }
    }

    private void add(EndpointState state) {
        states.put(state.getEndpoint(), Reported.state(identity, state, clock.instant()));
    }

    /** Messages spend different times on the way, which must not put an agent's transitions out of order. */
    private void add(Transitions batch) {
        Instant now = clock.instant();
        droppedTransitions = batch.getDropped();
        for (Transition transition : batch.getTransitionsList()) {
            Instant time = Reported.ago(transition.getAgeMs(), now);
            lastTransition = time.isAfter(lastTransition) ? time : lastTransition;
            transitions.put(transition.getNumber(), Reported.transition(identity, transition, lastTransition));
        }
    }

    private void changed(boolean news) {
        newsCount += news ? 1 : 0;
        fleet.needsWriting(this, news);
    }
}
