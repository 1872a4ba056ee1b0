package dev.fusebox.controlplane.delivery;

import dev.fusebox.controlplane.fleet.Fleet;
import dev.fusebox.controlplane.fleet.Presence;
import dev.fusebox.controlplane.override.Reset;
import dev.fusebox.protocol.Wire;
import dev.fusebox.protocol.v1.AgentMessage;
import dev.fusebox.protocol.v1.Hello;
import io.grpc.Status;
import io.grpc.stub.StreamObserver;
import io.vertx.core.Context;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One agent's stream. All its state is on its Vert.x context, and once it is over it ignores whatever else comes. */
final class AgentStream implements StreamObserver<AgentMessage> {
    private final Context context;
    private final Downlink downlink;
    private final Fleet fleet;
    private final Consumer<AgentStream> onOver;

    private @Nullable Presence presence;
    private long lastHeard = System.nanoTime();
    private boolean over;

    AgentStream(Context context, Downlink downlink, Fleet fleet, Consumer<AgentStream> onOver) {
        this.context = context;
        this.downlink = downlink;
        this.fleet = fleet;
        this.onOver = onOver;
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
    public void onNext(AgentMessage message) {
        later(() -> {
            try {
                receive(message);
            } catch (IllegalArgumentException e) {
                end(Status.INVALID_ARGUMENT.withDescription(e.getMessage()));
            }
        });
    }

    @Override
    public void onError(Throwable cause) {
        later(this::lost);
    }

    @Override
    public void onCompleted() {
        later(() -> end(Status.OK));
    }

    void flush() {
        downlink.flush();
    }

    void deliver(List<Reset> resets) {
        Presence agent = presence;
        if (agent != null) {
            resets.stream()
                    .filter(reset -> reset.scope().reaches(agent.service(), agent.instance()))
                    .forEach(reset -> downlink.reset(reset.endpoint()));
            downlink.flush();
        }
    }

    void pulse() {
        if (System.nanoTime() - lastHeard > Wire.SILENCE.toNanos()) {
            end(Status.UNAVAILABLE.withDescription("The agent was silent for " + Wire.SILENCE.toSeconds() + " s"));
        } else {
            downlink.flush();
        }
    }

    void lost() {
        over = true;
        onOver.accept(this);
        if (presence != null) {
            presence.disconnected();
        }
    }

    private void receive(AgentMessage message) {
        lastHeard = System.nanoTime();
        if (presence != null) {
            presence.receive(message);
        } else if (message.hasHello()) {
            greet(message.getHello());
        } else {
            throw new IllegalArgumentException("The first message must be Hello");
        }
    }

    private void greet(Hello hello) {
        presence = fleet.join(hello, number -> later(() -> downlink.transitionsStored(number)));
        downlink.open(hello.getService());
    }

    private void end(Status status) {
        lost();
        downlink.close(status);
    }
}
