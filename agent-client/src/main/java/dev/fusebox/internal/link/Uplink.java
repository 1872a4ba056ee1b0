package dev.fusebox.internal.link;

import dev.fusebox.internal.engine.Endpoint;
import dev.fusebox.internal.engine.Engine;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.internal.time.Environment;
import dev.fusebox.internal.traffic.Traffic;
import dev.fusebox.protocol.PolicyMessages;
import dev.fusebox.protocol.TrafficMessages;
import dev.fusebox.protocol.Wire;
import dev.fusebox.protocol.v1.AgentMessage;
import dev.fusebox.protocol.v1.Applied;
import dev.fusebox.protocol.v1.Hello;
import dev.fusebox.protocol.v1.Report;
import dev.fusebox.protocol.v1.States;
import dev.fusebox.protocol.v1.Transitions;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.ResourceBundle;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What is owed to the control plane, worked out one message at a time when the stream can take it, so that a server
 * that stops reading costs no memory. Used only on the link's thread.
 */
public final class Uplink {
    private static final int ENDPOINTS_PER_MESSAGE = 500;

    private final UUID startId = UUID.randomUUID();
    private final Identity identity;
    private final Engine engine;
    private final Outbox outbox;
    private final ExceptionLookup exceptions;
    private final Environment environment;
    private final long started;
    private final Deque<Report> report = new ArrayDeque<>();

    private final Deque<Long> inFlight = new ArrayDeque<>();
    private long lastReport;
    private long transitionsSent;
    private @Nullable Applied acknowledgement;

    public Uplink(
            Identity identity, Engine engine, Outbox outbox, ExceptionLookup exceptions, Environment environment) {
        this.identity = identity;
        this.engine = engine;
        this.outbox = outbox;
        this.exceptions = exceptions;
        this.environment = environment;
        this.started = environment.nanos();
        this.lastReport = started;
    }

    /** Starts a new stream, on which every state and every transition that is not yet stored is owed again. */
    AgentMessage hello(Optional<Applied> holding) {
        transitionsSent = 0;
        inFlight.clear();
        acknowledgement = null;
        engine.endpoints().forEach(outbox::changed);
        exceptions.oweAgain();
        Hello.Builder hello = Hello.newBuilder()
                .setService(identity.service())
                .setInstance(identity.instance())
                .setStartId(startId.toString())
                .putAllLabels(identity.labels())
                .setAgentVersion(ResourceBundle.getBundle("dev.fusebox.internal.link.agent")
                        .getString("version"))
                .addAllDefaults(identity.defaults().stream()
                        .map(PolicyMessages::toMessage)
                        .toList())
                .setUptimeMs(Telemetry.millis(environment.nanos() - started));
        holding.ifPresent(hello::setHolding);
        return AgentMessage.newBuilder().setHello(hello).build();
    }

    void acknowledge(Applied applied) {
        acknowledgement = applied;
    }

    void transitionsStored(long throughNumber) {
        outbox.stored(throughNumber);
        inFlight.removeIf(number -> number <= throughNumber);
    }

    long nanosSinceReport() {
        return environment.nanos() - lastReport;
    }

    /** Ends the interval. A report that is still unsent is dropped, since it would be taken for this interval's. */
    void prepareReport() {
        long interval = nanosSinceReport();
        lastReport += interval;
        report.clear();
        Report.Builder part = Report.newBuilder().setIntervalMs(Telemetry.millis(interval));
        for (Endpoint endpoint : engine.endpoints()) {
            Traffic traffic = endpoint.drainTraffic();
            if (traffic.hasAnything()) {
                var message = TrafficMessages.toMessage(traffic).setEndpoint(endpoint.name());
                VersionedPolicy policy = endpoint.reportedUnder();
                part.addEndpoints(policy == null ? message : message.setPolicy(Telemetry.version(policy)));
            }
            if (part.getEndpointsCount() == ENDPOINTS_PER_MESSAGE) {
                report.add(part.build());
                part.clearEndpoints();
            }
        }
        if (part.getEndpointsCount() > 0) {
            report.add(part.build());
        }
    }

    /** A transition goes before the state that it explains, and states before the acknowledgement that caused them. */
    Optional<AgentMessage> next() {
        return nextTransitions()
                .or(this::nextStates)
                .or(this::nextAcknowledgement)
                .or(this::nextReport)
                .or(exceptions::next)
                .map(AgentMessage.Builder::build);
    }

    private Optional<AgentMessage.Builder> nextTransitions() {
        List<Outbox.Numbered> unsent =
                outbox.transitionsAfter(transitionsSent, Wire.TRANSITIONS_IN_FLIGHT - inFlight.size());
        if (unsent.isEmpty()) {
            return Optional.empty();
        }
        unsent.forEach(entry -> inFlight.add(entry.number()));
        transitionsSent = inFlight.getLast();
        long now = environment.nanos();
        Transitions.Builder transitions = Transitions.newBuilder().setDropped(outbox.dropped());
        unsent.forEach(entry -> transitions.addTransitions(Telemetry.transition(entry, now)));
        return Optional.of(AgentMessage.newBuilder().setTransitions(transitions));
    }

    private Optional<AgentMessage.Builder> nextStates() {
        States.Builder states = States.newBuilder();
        for (Endpoint endpoint : outbox.takeChanged(ENDPOINTS_PER_MESSAGE)) {
            states.addEndpoints(Telemetry.state(endpoint.name(), endpoint.status(), environment.nanos()));
        }
        return states.getEndpointsCount() == 0
                ? Optional.empty()
                : Optional.of(AgentMessage.newBuilder().setStates(states));
    }

    private Optional<AgentMessage.Builder> nextAcknowledgement() {
        Optional<Applied> owed = Optional.ofNullable(acknowledgement);
        acknowledgement = null;
        return owed.map(applied -> AgentMessage.newBuilder().setApplied(applied));
    }

    private Optional<AgentMessage.Builder> nextReport() {
        return Optional.ofNullable(report.poll())
                .map(part -> AgentMessage.newBuilder().setReport(part));
    }
}
