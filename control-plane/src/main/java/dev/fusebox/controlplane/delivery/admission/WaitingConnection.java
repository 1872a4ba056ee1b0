package dev.fusebox.controlplane.delivery.admission;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * The first handler of a new connection. It keeps a gRPC client's first bytes from the rest until it is admitted, and then
 * removes itself. It goes on reading, so that it sees a client give up. All its state is on the channel's event loop.
 */
final class WaitingConnection extends ChannelInboundHandlerAdapter implements Applicant {
    /** More than a client sends before the server's first answer. Reading stops here. */
    static final int MOST_BYTES = 8 << 10;

    private final List<ByteBuf> unread = new ArrayList<>();
    private final Channel channel;
    private final Predicate<Applicant> admittedAtOnce;
    private final Consumer<Applicant> onClosed;
    private int capacity;

    WaitingConnection(Channel channel, Predicate<Applicant> admittedAtOnce, Consumer<Applicant> onClosed) {
        this.channel = channel;
        this.admittedAtOnce = admittedAtOnce;
        this.onClosed = onClosed;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        ByteBuf bytes = (ByteBuf) message;
        if (unread.isEmpty() && (!FirstBytes.areFromGrpcClient(bytes) || admittedAtOnce.test(this))) {
            context.pipeline().remove(this);
            context.fireChannelRead(bytes);
            return;
        }
        unread.add(bytes);
        capacity += bytes.capacity();
        if (capacity > MOST_BYTES) {
            channel.config().setAutoRead(false);
        }
    }

    /** TLS's handler would take a read that gave it nothing as a reason to ask for more. */
    @Override
    public void channelReadComplete(ChannelHandlerContext context) {}

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        onClosed.accept(this);
        unread.forEach(ByteBuf::release);
        unread.clear();
        context.fireChannelInactive();
    }

    @Override
    public void admit(Runnable done) {
        channel.eventLoop().execute(() -> {
            passOn();
            done.run();
        });
    }

    private void passOn() {
        if (unread.isEmpty()) {
            return;
        }
        channel.pipeline().remove(this);
        channel.config().setAutoRead(true);
        unread.forEach(channel.pipeline()::fireChannelRead);
        unread.clear();
        channel.pipeline().fireChannelReadComplete();
    }
}
