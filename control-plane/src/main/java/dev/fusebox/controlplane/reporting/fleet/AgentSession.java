package dev.fusebox.controlplane.reporting.fleet;

import dev.fusebox.controlplane.reporting.history.NewEvent;
import dev.fusebox.controlplane.reporting.traffic.ReportSource;
import dev.fusebox.protocol.Wire;
import dev.fusebox.protocol.v1.AgentMessage;
import dev.fusebox.protocol.v1.EndpointState;
import dev.fusebox.protocol.v1.Hello;
import dev.fusebox.protocol.v1.States;
import dev.fusebox.protocol.v1.Transition;
import dev.fusebox.protocol.v1.Transitions;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** What the agent on one stream has said, and which of that is not yet in the database. */
public final class AgentSession {
    /** Far more than an agent has in flight, so only a broken one gets here. */
    private static final int MAX_UNWRITTEN_TRANSITIONS = 2000;

    // Rough costs in heap. The first is mostly the transport's.
    private static final int STREAM_BYTES = 24_000;
    private static final int ENDPOINT_BYTES = 150;
    private static final int ENTRY_BYTES = 500;

    private final AgentIdentity identity;
    private final InstanceQuotas.Quota quota;
    private final FleetRecorder fleet;
    private final LongConsumer onStored;
    private final ReportSource reporter;

    private final NavigableMap<String, ReportConverter.Endpoint> endpoints = new TreeMap<>();
    private final Map<String, ReportConverter.Trouble> troubles = new HashMap<>();
    private final NavigableMap<Long, PendingWrite.Transition> transitions = new TreeMap<>();
    /** The hash of what each endpoint has last declared, since every state repeats it. */
    private final Map<String, Integer> declared = new HashMap<>();

    private boolean gaveStates;
    private boolean endpointsChanged;
    private boolean troublesChanged;
    private @Nullable AppliedSnapshot holding;
    private @Nullable LoadableClasses exceptionClasses;
    private Instant lastTransition = Instant.MIN;
    private long transitionsThrough;
    private long transitionsStored;
    private long droppedByAgent;
    private long lastHeard = System.nanoTime();
    private boolean connected = true;
    private boolean saidGoodbye;

    AgentSession(
            AgentIdentity identity,
            Hello hello,
            InstanceQuotas.Quota quota,
            FleetRecorder fleet,
            LongConsumer onStored,
            ReportSource reporter) {
        this.identity = identity;
        this.quota = quota;
        this.fleet = fleet;
        this.onStored = onStored;
        this.reporter = reporter;
        holding = hello.hasHolding() ? ReportConverter.holding(hello.getHolding()) : null;
    }

    public String service() {
        return identity.service();
    }

    public UUID startId() {
        return identity.startId();
    }

    public String instance() {
        return identity.instance();
    }

    /** Throws an {@link IllegalArgumentException} for a message that is not valid, or an {@link OverLimitException}. */
    public synchronized void receive(AgentMessage message, ReceivedMessage received) {
        lastHeard = System.nanoTime();
        quota.spendOn(received.bytes().size());
        switch (message.getKindCase()) {
            case APPLIED -> holding = ReportConverter.holding(message.getApplied());
            case STATES -> add(message.getStates(), received.arrived());
            case TRANSITIONS -> add(message.getTransitions(), received.arrived());
            case EXCEPTION_CLASSES -> exceptionClasses = LoadableClasses.of(message.getExceptionClasses());
            case GOODBYE -> saidGoodbye = true;
            case REPORT -> {
                fleet.traffic()
                        .add(
                                reporter,
                                message.getReport(),
                                received.bytes(),
                                received.arrived(),
                                endpoints::containsKey);
                return;
            }
            case HELLO, HEARTBEAT, HELD, LEASE_REQUESTS, KIND_NOT_SET -> {
                return;
            }
        }
        fleet.needsWriting(this);
    }

    /** Has it written, even if it says nothing more. Until then the database does not know of this stream. */
    public void record() {
        fleet.needsWriting(this);
    }

    public synchronized void disconnected() {
        connected = false;
        fleet.left(this);
    }

    AgentIdentity identity() {
        return identity;
    }

    synchronized long heapBytes() {
        int entries = transitions.size()
                + (holding == null ? 0 : holding.refusals().size())
                + (exceptionClasses == null ? 0 : exceptionClasses.size())
                + identity.labels().size();
        return (connected ? STREAM_BYTES : 0)
                + (long) ENDPOINT_BYTES * (endpoints.size() + troubles.size() + declared.size())
                + (long) ENTRY_BYTES * entries;
    }

    synchronized PendingWrite takePendingWrite() {
        long silentMillis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - lastHeard);
        PendingWrite part = new PendingWrite(
                this,
                new PendingWrite.Agent(
                        identity, silentMillis, connected, saidGoodbye, holding, exceptionClasses, droppedByAgent),
                endpointsChanged ? List.copyOf(endpoints.values()) : null,
                troublesChanged ? List.copyOf(troubles.values()) : null,
                List.copyOf(transitions.values()),
                transitionsThrough);
        endpointsChanged = false;
        troublesChanged = false;
        return part;
    }

    /** After a write that failed, or when the database has lost what was written. */
    synchronized void oweEverything() {
        endpointsChanged = gaveStates;
        troublesChanged = endpointsChanged;
    }

    synchronized void written(PendingWrite part) {
        if (part.transitionsThrough() > transitionsStored) {
            transitionsStored = part.transitionsThrough();
            transitions.headMap(transitionsStored, true).clear();
            onStored.accept(transitionsStored);
        }
    }

    private void add(States states, Instant now) {
        // The first states on a stream replace whatever the stream before it left.
        troublesChanged |= !gaveStates;
        endpointsChanged |= !gaveStates;
        gaveStates = true;
        for (String name : states.getRemovedList()) {
            endpointsChanged |= endpoints.remove(name) != null;
            troublesChanged |= troubles.remove(name) != null;
            declared.remove(name);
        }
        states.getEndpointsList().forEach(state -> add(state, now));
    }

    private void add(EndpointState message, Instant now) {
        ReportConverter.Endpoint endpoint = ReportConverter.endpoint(message);
        ReportConverter.Trouble trouble = ReportConverter.trouble(identity, endpoint, message, now);
        boolean isNew = !endpoints.containsKey(endpoint.endpoint());
        if (isNew && endpoints.size() >= Wire.MAX_ENDPOINTS) {
            throw new OverLimitException("An agent may report at most 12,001 endpoints");
        }
        if (isNew) {
            fleet.checkRoom();
        }
        endpointsChanged |= !endpoint.equals(endpoints.put(endpoint.endpoint(), endpoint));
        troublesChanged |= !Objects.equals(troubles.remove(endpoint.endpoint()), trouble);
        if (trouble != null) {
            troubles.put(endpoint.endpoint(), trouble);
        }
        if (message.hasDeclared()) {
            noteDeclared(endpoint.endpoint(), message, now);
        }
    }

    private void noteDeclared(String endpoint, EndpointState message, Instant now) {
        Integer hash = Objects.hash(message.getDeclared(), message.getDeclaredWarning());
        if (!hash.equals(declared.put(endpoint, hash))) {
            fleet.declared().note(identity, message, now);
        }
    }

    /** Messages spend different times on the way, which must not put an agent's transitions out of order. */
    private void add(Transitions batch, Instant now) {
        fleet.checkRoomForTransitions();
        droppedByAgent = Math.max(droppedByAgent, batch.getDropped());
        for (Transition transition : batch.getTransitionsList()) {
            Instant time = ReportConverter.ago(transition.getAgeMs(), now);
            lastTransition = time.isAfter(lastTransition) ? time : lastTransition;
            NewEvent event = ReportConverter.transition(identity, transition, lastTransition);
            if (transition.getNumber() <= transitionsThrough) {
                continue;
            }
            if (transitions.size() >= MAX_UNWRITTEN_TRANSITIONS) {
                throw new OverLimitException("An agent may have at most 2,000 transitions that are not yet stored");
            }
            transitionsThrough = transition.getNumber();
            transitions.put(
                    transitionsThrough,
                    quota.transitions().admit(identity.startId(), transition.getEndpoint(), transitionsThrough, event));
        }
    }
}
