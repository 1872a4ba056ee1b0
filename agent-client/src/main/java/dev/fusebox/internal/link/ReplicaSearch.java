package dev.fusebox.internal.link;

import dev.fusebox.Backoff;
import dev.fusebox.internal.retry.Delays;
import dev.fusebox.internal.time.Environment;
import dev.fusebox.protocol.v1.CheckReply;
import dev.fusebox.protocol.v1.CheckRequest;
import dev.fusebox.protocol.v1.ControlPlaneGrpc;
import io.grpc.CallOptions;
import io.grpc.ClientCall;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.Status;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Looks for a replica that has its database, while the agent's own has not. It asks each address in turn, the present one too,
 * since that may be a load balancer. It is used only on the link's thread.
 */
final class ReplicaSearch extends ClientCall.Listener<CheckReply> {
    private static final long PATIENCE_SECONDS = 2;

    /** If the database is down for every replica, a whole fleet asks for as long as that lasts. */
    private static final Delays PAUSES = new Delays(
            Backoff.EQUAL_JITTER,
            Duration.ofMillis(200).toNanos(),
            2,
            Duration.ofSeconds(15).toNanos(),
            0);

    private final Dialer dialer;
    private final LinkThread thread;
    private final Environment environment;
    private final BiConsumer<Address, ManagedChannel> onFound;

    private @Nullable Address address;
    private @Nullable ManagedChannel channel;
    private int tries;
    private boolean over;

    /** The channel that it finds is the receiver's to close. */
    ReplicaSearch(
            Dialer dialer, LinkThread thread, Environment environment, BiConsumer<Address, ManagedChannel> onFound) {
        this.dialer = dialer;
        this.thread = thread;
        this.environment = environment;
        this.onFound = onFound;
    }

    void askSoon() {
        thread.executeAfter(PAUSES.before(++tries, 0, environment.random()), this::ask);
    }

    void stop() {
        over = true;
        hangUp();
    }

    @Override
    public void onMessage(CheckReply reply) {
        ManagedChannel found = channel;
        if (reply.getHasDatabase() && found != null && address != null) {
            over = true;
            channel = null;
            onFound.accept(address, found);
        }
    }

    @Override
    public void onClose(Status status, Metadata trailers) {
        hangUp();
        if (!over) {
            askSoon();
        }
    }

    private void ask() {
        if (over) {
            return;
        }
        address = dialer.next();
        channel = dialer.open(address, thread.executor);
        ClientCall<CheckRequest, CheckReply> call = channel.newCall(
                ControlPlaneGrpc.getCheckMethod(),
                CallOptions.DEFAULT.withDeadlineAfter(PATIENCE_SECONDS, TimeUnit.SECONDS));
        call.start(this, new Metadata());
        call.request(1);
        call.sendMessage(CheckRequest.getDefaultInstance());
        call.halfClose();
    }

    private void hangUp() {
        if (channel != null) {
            channel.shutdownNow();
            channel = null;
        }
    }
}
