package dev.fusebox.controlplane.delivery.admission;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class WaitingConnectionTest {
    private static final String PREFACE = "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n";

    private final EmbeddedChannel channel = new EmbeddedChannel();
    private final List<Applicant> waiting = new ArrayList<>();

    @BeforeEach
    void connectToABusyServer() {
        channel.pipeline().addFirst(new WaitingConnection(channel, one -> !waiting.add(one), waiting::remove));
    }

    @Test
    void aGrpcClientIsHeardOnlyOnceItIsAdmittedAndThenInOrder() {
        channel.writeInbound(text(PREFACE), text("settings"));
        assertThat(channel.inboundMessages()).isEmpty();

        admit();
        channel.writeInbound(text("headers"));

        assertThat(channel.inboundMessages()).containsExactly(text(PREFACE), text("settings"), text("headers"));
    }

    @Test
    void anHttp1RequestNeverWaits() {
        channel.writeInbound(text("POST /api/v1/overrides HTTP/1.1\r\n"), text(PREFACE));

        assertThat(channel.inboundMessages()).hasSize(2);
        assertThat(waiting).isEmpty();
    }

    @Test
    void aFirstReadThatIsTooShortToTellDoesNotWait() {
        channel.writeInbound(text("PRI"));

        assertThat(channel.inboundMessages()).hasSize(1);
    }

    @Test
    void withTlsAClientThatOffersOnlyHttp2Waits() throws Exception {
        channel.writeInbound(clientHello("h2"));

        assertThat(waiting).hasSize(1);
    }

    @Test
    void withTlsABrowserDoesNotWait() throws Exception {
        channel.writeInbound(clientHello("h2", "http/1.1"));

        assertThat(channel.inboundMessages()).hasSize(1);
    }

    @Test
    void aClientThatGivesUpLeavesTheQueueAndNoMemory() {
        ByteBuf preface = text(PREFACE);
        channel.writeInbound(preface);

        channel.close().syncUninterruptibly();

        assertThat(waiting).isEmpty();
        assertThat(preface.refCnt()).isZero();
    }

    @Test
    void aClientThatSendsTooMuchIsNotReadUntilItIsAdmitted() {
        channel.writeInbound(text(PREFACE), text("x".repeat(WaitingConnection.MOST_BYTES)));
        assertThat(channel.config().isAutoRead()).isFalse();

        admit();

        assertThat(channel.config().isAutoRead()).isTrue();
    }

    private void admit() {
        waiting.get(0).admit(waiting::clear);
        channel.runPendingTasks();
        assertThat(waiting).isEmpty();
    }

    private static ByteBuf text(String text) {
        return Unpooled.copiedBuffer(text, US_ASCII);
    }

    private static ByteBuf clientHello(String... protocols) throws Exception {
        SSLEngine engine = SSLContext.getDefault().createSSLEngine();
        engine.setUseClientMode(true);
        SSLParameters parameters = engine.getSSLParameters();
        parameters.setApplicationProtocols(protocols);
        engine.setSSLParameters(parameters);
        ByteBuffer hello = ByteBuffer.allocate(engine.getSession().getPacketBufferSize());
        engine.wrap(ByteBuffer.allocate(0), hello);
        return Unpooled.copiedBuffer(hello.flip());
    }
}
