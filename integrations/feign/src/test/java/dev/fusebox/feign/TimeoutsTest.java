package dev.fusebox.feign;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fusebox.CallTimeoutException;
import dev.fusebox.testing.ScriptedServer;
import feign.Client;
import feign.Feign;
import feign.Request;
import feign.Response;
import feign.RetryableException;
import feign.Retryer;
import feign.hc5.ApacheHttp5Client;
import feign.http2client.Http2Client;
import feign.okhttp.OkHttpClient;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import javax.net.ssl.SSLSocketFactory;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Feign's own read timeout is a minute, which is more than a test may take. */
class TimeoutsTest extends FeignFixture {
    /** The system accepts its connections, and nobody reads from them. */
    private final ServerSocket silent = new ServerSocket(0, 10, InetAddress.getLoopbackAddress());

    private final String silentOrigin = "http://127.0.0.1:" + silent.getLocalPort();

    TimeoutsTest() throws IOException {}

    static List<Named<Client>> clients() {
        return List.of(
                Named.of("default", new Client.Default(null, null)),
                Named.of(
                        "Apache",
                        new ApacheHttp5Client(
                                HttpClients.custom().disableAutomaticRetries().build())),
                Named.of("OkHttp", new OkHttpClient()),
                Named.of("JDK", new Http2Client()));
    }

    @AfterEach
    void closeSocket() throws IOException {
        silent.close();
    }

    @ParameterizedTest
    @MethodSource("clients")
    void aTimeoutFreesTheCallerAndClosesTheConnection(Client client) throws IOException {
        server.answers(200);
        guarded().client(client).target(Items.class, server.origin()).get("42");
        timeoutPolicy("1s");
        Items items = guarded().client(client).target(Items.class, silentOrigin);

        assertThatThrownBy(() -> items.get("42")).isInstanceOf(CallTimeoutException.class);

        try (Socket connection = silent.accept()) {
            // A connection that is still open fails the test with a SocketTimeoutException.
            connection.setSoTimeout(20_000);
            connection.getInputStream().readAllBytes();
        } catch (SocketException closedAbruptly) {
            assertThat(closedAbruptly).hasMessageContaining("reset");
        }
    }

    @ParameterizedTest
    @MethodSource("clients")
    void aBodyThatStallsTimesOut(Client client) {
        timeoutPolicy("300ms");
        server.answers(ScriptedServer.STALL);
        Items items = guarded().client(client).target(Items.class, server.origin());

        assertThatThrownBy(() -> items.get("42")).hasStackTraceContaining("CallTimeoutException");
    }

    @ParameterizedTest
    @MethodSource("clients")
    void anErrorWhoseBodyNeverEndsOrStallsIsRetried(Client client) {
        retryPolicy();
        server.answers(ScriptedServer.ENDLESS_ERROR, ScriptedServer.STALLED_ERROR, 200);
        Items items = guarded().client(client).target(Items.class, server.origin());

        assertThat(items.get("42")).startsWith("200");
    }

    @Test
    void theDefaultClientsBlockedUploadIsAborted() {
        timeoutPolicy("300ms");
        Items items = guarded().target(Items.class, silentOrigin);

        assertThatThrownBy(() -> items.put("42", "x".repeat(32 << 20))).isInstanceOf(CallTimeoutException.class);
    }

    @Test
    void aWrapperThatRetriesSendsNothingAfterTheTimeout() {
        timeoutPolicy("300ms");
        server.answers(200);
        Client inner = FuseboxCapability.abortable(new Client.Default(null, null));
        Client failingOver = (request, options) -> {
            try {
                return inner.execute(request, options);
            } catch (IOException e) {
                request.requestTemplate().target(server.origin());
                return inner.execute(request.requestTemplate().request(), options);
            }
        };
        Items items = guarded().client(failingOver).target(Items.class, silentOrigin);

        assertThatThrownBy(() -> items.put("42", "x".repeat(32 << 20)))
                .isInstanceOf(CallTimeoutException.class)
                .hasRootCauseMessage("The attempt was aborted");
        assertThat(server.received).hasValue(0);
    }

    @Test
    void theDefaultClientKeepsItsProxy() {
        timeoutPolicy("20s");
        server.answers(200);
        URI address = URI.create(server.origin());
        Proxy proxy = new Proxy(Proxy.Type.HTTP, new InetSocketAddress(address.getHost(), address.getPort()));
        Items items = guarded().client(new Client.Proxied(null, null, proxy)).target(Items.class, silentOrigin);

        assertThat(items.get("42")).startsWith("200");
    }

    @Test
    void theDefaultClientKeepsItsTlsSettings() {
        timeoutPolicy("20s");
        Items items = guarded()
                .retryer(Retryer.NEVER_RETRY)
                .client(new Client.Default(new RefusingSockets(), null))
                .target(Items.class, silentOrigin.replace("http", "https"));

        assertThatThrownBy(() -> items.get("42")).hasMessageContaining("Refused by the test");
    }

    @Test
    void aShorterTimeoutOfTheClientsOwnStays() {
        timeoutPolicy("1m");
        Items items = guarded()
                .retryer(Retryer.NEVER_RETRY)
                .options(new Request.Options(Duration.ofSeconds(10), Duration.ofMillis(50), true))
                .target(Items.class, silentOrigin);

        assertThatThrownBy(() -> items.get("42"))
                .isInstanceOf(RetryableException.class)
                .hasCauseInstanceOf(SocketTimeoutException.class);
    }

    @Test
    void anIsolatedCallerIsFreedFromAClientThatHeedsNothingAndTheLateResponseIsClosed() {
        timeoutPolicy("300ms");
        CompletableFuture<Void> released = new CompletableFuture<>();
        CompletableFuture<Void> closed = new CompletableFuture<>();
        Client stubborn = (request, options) -> {
            released.join();
            InputStream body = new ByteArrayInputStream(new byte[1]) {
                @Override
                public void close() {
                    closed.complete(null);
                }
            };
            return Response.builder().request(request).status(200).body(body, 1).build();
        };
        Items items = Feign.builder()
                .client(stubborn)
                .addCapability(FuseboxCapability.of(fusebox).isolated())
                .target(Items.class, server.origin());

        assertThatThrownBy(() -> items.get("42")).isInstanceOf(CallTimeoutException.class);
        released.complete(null);

        assertThat(closed).succeedsWithin(Duration.ofSeconds(20));
    }

    private static final class RefusingSockets extends SSLSocketFactory {
        @Override
        public String[] getDefaultCipherSuites() {
            return new String[0];
        }

        @Override
        public String[] getSupportedCipherSuites() {
            return new String[0];
        }

        @Override
        public Socket createSocket() throws IOException {
            throw new IOException("Refused by the test");
        }

        @Override
        public Socket createSocket(Socket socket, String host, int port, boolean autoClose) throws IOException {
            return createSocket();
        }

        @Override
        public Socket createSocket(String host, int port) throws IOException {
            return createSocket();
        }

        @Override
        public Socket createSocket(String host, int port, InetAddress local, int localPort) throws IOException {
            return createSocket();
        }

        @Override
        public Socket createSocket(InetAddress host, int port) throws IOException {
            return createSocket();
        }

        @Override
        public Socket createSocket(InetAddress host, int port, InetAddress local, int localPort) throws IOException {
            return createSocket();
        }
    }
}
