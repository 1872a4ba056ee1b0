package dev.fusebox.internal.link;

import com.google.protobuf.ByteString;
import com.google.protobuf.MessageLite;
import dev.fusebox.internal.snapshot.PackedMessages;
import dev.fusebox.internal.time.Environment;
import dev.fusebox.protocol.Wire;
import dev.fusebox.protocol.cache.PackedServerMessage;
import dev.fusebox.protocol.v1.AgentMessage;
import dev.fusebox.protocol.v1.ControlPlaneGrpc;
import dev.fusebox.protocol.v1.ServerMessage;
import io.grpc.CallOptions;
import io.grpc.ClientCall;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import io.grpc.protobuf.lite.ProtoLiteUtils;
import java.util.List;

/** One stream, on a channel of its own. It is used only on the link's thread, and once it is over it says nothing more. */
final class Connection extends ClientCall.Listener<PackedServerMessage> {
    interface Events {
        /** A snapshot's policies come apart from it, still serialized. */
        void received(Connection connection, ServerMessage message, List<ByteString> policies);

        void writable();

        void ended(String why);
    }

    private static final MethodDescriptor<MessageLite, PackedServerMessage> CONNECT =
            ControlPlaneGrpc.getConnectMethod().toBuilder(
                            ProtoLiteUtils.<MessageLite>marshaller(AgentMessage.getDefaultInstance()),
                            ProtoLiteUtils.marshaller(PackedServerMessage.getDefaultInstance()))
                    .build();

    private final Address address;
    private final ManagedChannel channel;
    private final ClientCall<MessageLite, PackedServerMessage> call;
    private final Events events;
    private final Environment environment;
    private long lastHeard;
    private long lastSent;
    private boolean answered;
    private boolean finishing;
    private boolean over;

    Connection(Address address, ManagedChannel channel, Environment environment, Events events) {
        this.environment = environment;
        this.lastHeard = environment.nanos();
        this.lastSent = lastHeard;
        this.address = address;
        this.channel = channel;
        this.events = events;
        this.call = channel.newCall(CONNECT, CallOptions.DEFAULT);
    }

    void start(AgentMessage hello) {
        call.start(this, new Metadata());
        call.request(1);
        send(hello);
    }

    Address address() {
        return address;
    }

    /** Whether a message would go out, rather than pile up in memory. */
    boolean isWritable() {
        return !over && !finishing && call.isReady();
    }

    boolean owesHeartbeat() {
        return environment.nanos() - lastSent >= Wire.HEARTBEAT.toNanos();
    }

    /** An {@link AgentMessage}, or its packed view. */
    void send(MessageLite message) {
        lastSent = environment.nanos();
        call.sendMessage(message);
    }

    /** The server answers by ending the stream, which shows that it has read everything. */
    void finish(AgentMessage last) {
        send(last);
        finishing = true;
        call.halfClose();
    }

    void endIfSilent() {
        if (environment.nanos() - lastHeard > Wire.SILENCE.toNanos()) {
            end(LinkErrors.silence(answered));
        }
    }

    /** Ends it without a word to the link, which has another to go on with. */
    void abandon() {
        over = true;
        channel.shutdownNow();
    }

    void end(String why) {
        if (!over) {
            abandon();
            events.ended(address + ": " + why);
        }
    }

    @Override
    public void onMessage(PackedServerMessage message) {
        if (!over) {
            lastHeard = environment.nanos();
            answered = true;
            events.received(
                    this,
                    PackedMessages.withoutPolicies(message),
                    message.getSnapshot().getPoliciesList());
            call.request(1);
        }
    }

    @Override
    public void onReady() {
        if (!over) {
            events.writable();
        }
    }

    @Override
    public void onClose(Status status, Metadata trailers) {
        end(LinkErrors.describe(address, status, answered));
    }
}
