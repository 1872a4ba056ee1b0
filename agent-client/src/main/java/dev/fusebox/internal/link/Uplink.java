package dev.fusebox.internal.link;

import dev.fusebox.internal.engine.Engine;
import dev.fusebox.internal.policy.Capabilities;
import dev.fusebox.internal.time.Environment;
import dev.fusebox.protocol.PolicyMessages;
import dev.fusebox.protocol.v1.AgentMessage;
import dev.fusebox.protocol.v1.Applied;
import dev.fusebox.protocol.v1.Hello;
import dev.fusebox.protocol.v1.Transitions;
import dev.fusebox.protocol.v1.Welcome;
import java.util.List;
import java.util.Optional;
import java.util.ResourceBundle;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What is owed to the control plane, worked out one message at a time when the stream can take it, so that a server
 * that stops reading costs no more memory than the buffers allow. Used only on the link's thread.
 */
public final class Uplink {
    private final UUID startId = UUID.randomUUID();
    private final Identity identity;
    private final TransitionBuffer transitions;
    private final StateReporter states;
    private final TrafficCollector traffic;
    private final ReportBuffer reports = new ReportBuffer();
    private final ExceptionLookup exceptions;
    private final Environment environment;
    private final long started;

    private long lastReport;
    private @Nullable Applied acknowledgement;

    public Uplink(
            Identity identity, Engine engine, Outbox outbox, ExceptionLookup exceptions, Environment environment) {
        this.identity = identity;
        this.transitions = outbox.transitions();
        this.states = new StateReporter(engine, outbox);
        this.traffic = new TrafficCollector(engine, outbox);
        this.exceptions = exceptions;
        this.environment = environment;
        this.started = environment.nanos();
        this.lastReport = started;
    }

    /** Starts a new stream, on which every state, and whatever is not yet stored, is owed again. */
    AgentMessage hello(Optional<Applied> holding) {
        transitions.resend();
        reports.newStream();
        states.newStream();
        acknowledgement = null;
        exceptions.oweAgain();
        Hello.Builder hello = Hello.newBuilder()
                .setService(identity.service())
                .setInstance(identity.instance())
                .setStartId(startId.toString())
                .putAllLabels(identity.labels())
                .addAllCapabilities(Capabilities.declared())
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

    void welcomed(Welcome welcome) {
        transitions.linked(true);
        reports.welcomed(welcome.getConfirmsReports());
    }

    void ended() {
        transitions.linked(false);
    }

    void transitionsStored(long throughNumber) {
        transitions.stored(throughNumber);
    }

    void reportsStored(List<Long> numbers) {
        reports.stored(numbers);
    }

    /** Also with no link, so that the endpoints which the engine has let go of can be freed. */
    void collectRemoved() {
        traffic.collectRemoved();
    }

    long nanosSinceReport() {
        return environment.nanos() - lastReport;
    }

    /** Ends the interval. */
    void prepareReport() {
        long now = environment.nanos();
        reports.add(lastReport, now, traffic.drain());
        if (traffic.takeLoss()) {
            reports.lose(lastReport, now);
        }
        lastReport = now;
        states.reconcile();
    }

    /** There is no time left to catch up, so the control plane is told what it will not get. */
    void prepareLastReport() {
        prepareReport();
        reports.giveUpBacklog();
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
        List<TransitionBuffer.Numbered> unsent = transitions.takeUnsent();
        if (unsent.isEmpty()) {
            return Optional.empty();
        }
        long now = environment.nanos();
        Transitions.Builder message = Transitions.newBuilder().setDropped(transitions.dropped());
        unsent.forEach(entry -> message.addTransitions(Telemetry.transition(entry, now)));
        return Optional.of(AgentMessage.newBuilder().setTransitions(message));
    }

    private Optional<AgentMessage.Builder> nextStates() {
        return states.next(environment.nanos()).map(AgentMessage.newBuilder()::setStates);
    }

    private Optional<AgentMessage.Builder> nextAcknowledgement() {
        Optional<Applied> owed = Optional.ofNullable(acknowledgement);
        acknowledgement = null;
        return owed.map(applied -> AgentMessage.newBuilder().setApplied(applied));
    }

    private Optional<AgentMessage.Builder> nextReport() {
        return reports.next(environment.nanos()).map(AgentMessage.newBuilder()::setReport);
    }
}
