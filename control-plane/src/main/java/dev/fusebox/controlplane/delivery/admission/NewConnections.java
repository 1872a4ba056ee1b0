package dev.fusebox.controlplane.delivery.admission;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.SingleThreadEventLoop;
import io.netty.util.concurrent.EventExecutor;
import io.quarkus.vertx.http.HttpServerStart;
import io.quarkus.vertx.http.HttpsServerStart;
import io.vertx.core.Vertx;
import io.vertx.core.impl.VertxInternal;
import jakarta.enterprise.event.ObservesAsync;
import jakarta.inject.Singleton;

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

    void listening(@ObservesAsync HttpServerStart event) {
        intercept();
    }

    void listeningWithTls(@ObservesAsync HttpsServerStart event) {
        intercept();
    }

    private void intercept() {
        for (EventExecutor acceptor : ((VertxInternal) vertx).getAcceptorEventLoopGroup()) {
            acceptor.execute(() -> ((SingleThreadEventLoop) acceptor)
                    .registeredChannelsIterator()
                    .forEachRemaining(this::intercept));
        }
    }

    private void intercept(Channel listener) {
        if (listener.pipeline().get(Accepted.class) == null) {
            listener.pipeline().addFirst(new Accepted());
        }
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
