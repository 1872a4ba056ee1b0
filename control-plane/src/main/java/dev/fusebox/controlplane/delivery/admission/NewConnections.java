package dev.fusebox.controlplane.delivery.admission;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.SingleThreadEventLoop;
import io.netty.util.concurrent.EventExecutor;
import io.quarkus.runtime.StartupEvent;
import io.vertx.core.Vertx;
import io.vertx.core.impl.VertxInternal;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.Iterator;
import java.util.concurrent.TimeUnit;

/**
 * Puts a {@link WaitingConnection} in front of each connection that the server accepts. Quarkus has no hook before the
 * handshake, so this finds the listening socket on Vert.x's accepting thread.
 */
@Singleton
class NewConnections {
    private final Vertx vertx;
    private final Admission admission;

    NewConnections(Vertx vertx, Admission admission) {
        this.vertx = vertx;
        this.admission = admission;
    }

    /** The port opens after this event. Quarkus's own event for that comes some hundred connections too late. */
    void start(@Observes StartupEvent event) {
        for (EventExecutor acceptor : ((VertxInternal) vertx).getAcceptorEventLoopGroup()) {
            acceptor.execute(() -> awaitListener((SingleThreadEventLoop) acceptor));
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Nothing waits for the next look.
    private void awaitListener(SingleThreadEventLoop acceptor) {
        Iterator<Channel> listeners = acceptor.registeredChannelsIterator();
        if (listeners.hasNext()) {
            admission.portOpened();
            listeners.forEachRemaining(this::intercept);
        } else if (!acceptor.isShuttingDown()) {
            acceptor.schedule(() -> awaitListener(acceptor), 2, TimeUnit.MILLISECONDS);
        }
    }

    /** In dev mode the socket outlives the application, and has the handler of the one before. */
    private void intercept(Channel listener) {
        String name = NewConnections.class.getName();
        if (listener.pipeline().get(name) != null) {
            listener.pipeline().remove(name);
        }
        listener.pipeline().addFirst(name, new Accepted());
    }

    private final class Accepted extends ChannelInboundHandlerAdapter {
        @Override
        public void channelRead(ChannelHandlerContext context, Object message) {
            Channel connection = (Channel) message;
            connection
                    .pipeline()
                    .addFirst(new WaitingConnection(
                            connection, admission::requestForConnection, admission::removeConnection));
            context.fireChannelRead(connection);
        }
    }
}
