package dev.fusebox.controlplane.delivery.stream;

import com.google.protobuf.ByteString;
import dev.fusebox.controlplane.access.token.Caller;
import dev.fusebox.controlplane.delivery.admission.Applicant;
import dev.fusebox.controlplane.delivery.lease.LeaseChannel;
import dev.fusebox.controlplane.editing.override.Reset;
import dev.fusebox.controlplane.reporting.fleet.AgentSession;
import dev.fusebox.controlplane.reporting.fleet.OverLimitException;
import dev.fusebox.controlplane.reporting.fleet.ReceivedMessage;
import dev.fusebox.controlplane.reporting.fleet.RefusedStreams.Cause;
import dev.fusebox.internal.decider.Instance;
import dev.fusebox.internal.format.Texts;
import dev.fusebox.protocol.Wire;
import dev.fusebox.protocol.v1.AgentMessage;
import dev.fusebox.protocol.v1.ServerMessage;
import io.grpc.Status;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import io.vertx.core.Context;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One agent's stream. All its state is on its Vert.x context, and once it is over it ignores whatever else comes. */
final class AgentStream implements StreamObserver<ByteString>, Applicant {
    /** What there is once the agent has said Hello. */
    private record Connected(AgentSession session, SnapshotSelector selector, LeaseChannel leases, Downlink downlink) {}

    private final Context context;
    private final ServerCallStreamObserver<ServerMessage> call;
    private final Caller caller;
    private final StreamServices services;
    private @Nullable Connected agent;

    /** Not null between its Hello and its admission. */
    private @Nullable HeldMessages held;

    private long lastHeard = System.nanoTime();
    private boolean over;

    AgentStream(Context context, ServerCallStreamObserver<ServerMessage> call, Caller caller, StreamServices services) {
        this.context = context;
        this.call = call;
        this.caller = caller;
        this.services = services;
    }

    /** The way in from any thread. */
    void later(Runnable action) {
        context.runOnContext(nothing -> {
            if (!over) {
                action.run();
            }
        });
    }

    @Override
    public void admit(Runnable done) {
        later(() -> refusingWhatIsWrong(this::admit));
        context.runOnContext(nothing -> done.run());
    }

    @Override
    public void onNext(ByteString bytes) {
        ReceivedMessage message = new ReceivedMessage(bytes, services.clock.instant());
        later(() -> refusingWhatIsWrong(() -> receive(message)));
    }

    @Override
    public void onError(Throwable cause) {
        later(this::lost);
    }

    @Override
    public void onCompleted() {
        later(() -> {
            lost();
            call.onCompleted();
        });
    }

    void flush() {
        if (agent != null) {
            agent.downlink().flush();
        }
    }

    void deliver(List<Reset> resets) {
        if (agent == null) {
            return;
        }
        for (Reset reset : resets) {
            if (reset.scope().reaches(agent.session().service(), agent.session().instance())) {
                agent.downlink().reset(reset.endpoint());
            }
        }
        flush();
    }

    void pulse() {
        if (!services.tokens.isStillValid(caller)) {
            refuse(Cause.TOKEN, StreamAuthentication.UNKNOWN_TOKEN);
        } else if (System.nanoTime() - lastHeard > Wire.SILENCE.toNanos()) {
            sendAway("The agent was silent for " + Wire.SILENCE.toSeconds() + " s");
        } else if (agent != null) {
            agent.downlink().flushIfDue();
            agent.selector().stuck().ifPresent(this::sendAway);
        }
    }

    void sendAway(String why) {
        end(Status.UNAVAILABLE.withDescription(why));
    }

    void lost() {
        over = true;
        services.streams.remove(this);
        if (agent != null) {
            readHeldBeforeEnd(agent);
            agent.selector().release();
            agent.leases().close();
            agent.session().disconnected();
        }
    }

    private void refusingWhatIsWrong(Runnable reading) {
        try {
            reading.run();
        } catch (IllegalArgumentException e) {
            refuse(Cause.INVALID, Status.INVALID_ARGUMENT.withDescription(e.getMessage()));
        } catch (OverLimitException e) {
            refuse(Cause.LIMIT, Status.RESOURCE_EXHAUSTED.withDescription(e.getMessage()));
        }
    }

    private void receive(ReceivedMessage received) {
        lastHeard = System.nanoTime();
        if (agent == null) {
            greet(received.parse());
        } else if (held != null && HeldMessages.waits(received)) {
            hold(agent, held, received);
        } else {
            AgentMessage message = received.parse();
            if (message.hasGoodbye()) {
                admit();
            }
            agent.session().receive(message, received);
            agent.leases().receive(message);
            noteAnswer(agent, message);
        }
    }

    /** An acknowledgement is also acted on at once, since the next snapshot may be waiting for it. */
    private void hold(Connected waiting, HeldMessages messages, ReceivedMessage received) {
        if (received.kind() == AgentMessage.KindCase.APPLIED) {
            noteAnswer(waiting, received.parse());
        }
        if (!services.admission.hold(messages.add(received))) {
            admit();
        }
    }

    private void noteAnswer(Connected from, AgentMessage message) {
        if (message.hasApplied()) {
            from.selector().acknowledged(message.getApplied());
            flush();
        } else if (message.hasHeld()) {
            from.selector().uploaded(message.getHeld(), caller.limits() != null);
        }
    }

    private void admit() {
        if (agent != null && held != null) {
            readHeld(agent);
            agent.session().record();
            agent.downlink().welcome();
        }
    }

    private void readHeld(Connected from) {
        HeldMessages messages = held;
        if (messages != null) {
            held = null;
            services.admission.removeStream(this, messages.heapBytes());
            messages.messages().forEach(received -> from.session().receive(received.parse(), received));
        }
    }

    /** An agent of the first release would not send its reports again. */
    private void readHeldBeforeEnd(Connected from) {
        try {
            readHeld(from);
        } catch (IllegalArgumentException e) {
            services.refused.add(Cause.INVALID);
        } catch (OverLimitException e) {
            services.refused.add(Cause.LIMIT);
        }
    }

    private void greet(AgentMessage message) {
        if (!message.hasHello()) {
            throw new IllegalArgumentException("The first message must be Hello");
        }
        String service = Texts.checkName("service", message.getHello().getService());
        if (!caller.mayActFor(service)) {
            refuse(Cause.TOKEN, Status.PERMISSION_DENIED.withDescription(caller.describeLimit(service)));
            return;
        }
        SnapshotSelector selector = new SnapshotSelector(services, message.getHello());
        Downlink downlink = new Downlink(call, services, selector);
        AgentSession session = services.fleet.join(
                message,
                caller.tokenHash(),
                number -> later(() -> downlink.transitionsStored(number)),
                numbers -> later(() -> downlink.reportsStored(numbers)));
        LeaseChannel leases = services.leases.open(
                new Instance(session.startId().toString(), service, session.instance()),
                message.getHello().getCapabilitiesList(),
                () -> later(this::flush));
        downlink.carry(leases);
        agent = new Connected(session, selector, leases, downlink);
        held = new HeldMessages();
        if (services.admission.requestForStream(this, selector.isBehind())) {
            admit();
        }
        flush();
    }

    private void refuse(Cause cause, Status status) {
        services.refused.add(cause);
        end(status);
    }

    private void end(Status status) {
        lost();
        call.onError(status.asException());
    }
}
