package dev.fusebox.grpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.protobuf.StringValue;
import dev.fusebox.CallTimeoutException;
import dev.fusebox.CircuitState;
import dev.fusebox.Policy;
import dev.fusebox.Statistics;
import dev.fusebox.testing.FuseboxExtension;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptor;
import io.grpc.ConnectivityState;
import io.grpc.Context;
import io.grpc.Deadline;
import io.grpc.ForwardingClientCall;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.MethodDescriptor.MethodType;
import io.grpc.Server;
import io.grpc.ServerCall;
import io.grpc.ServerServiceDefinition;
import io.grpc.Status;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.protobuf.ProtoUtils;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A real server on loopback, which each test drives by hand, and a guard on time that the test moves. */
@Timeout(60)
class StreamsTest {
    private static final String ENDPOINT = "stream";
    private static final Duration LONG = Duration.ofHours(1);
    private static final StringValue ITEM = StringValue.of("item");

    private record Served(ServerCall<StringValue, StringValue> call, Deadline deadline) {
        void respond() {
            call.sendHeaders(new Metadata());
        }

        void finish() {
            call.sendMessage(ITEM);
            call.close(Status.OK, new Metadata());
        }
    }

    private static final class Client extends ClientCall.Listener<StringValue> {
        final List<StringValue> messages = new CopyOnWriteArrayList<>();
        final CompletableFuture<Status> closed = new CompletableFuture<>();
        final ClientCall<StringValue, StringValue> call;

        Client(ClientCall<StringValue, StringValue> call) {
            this.call = call;
        }

        @Override
        public void onMessage(StringValue message) {
            messages.add(message);
        }

        @Override
        public void onClose(Status status, Metadata trailers) {
            closed.complete(status);
        }
    }

    @RegisterExtension
    final FuseboxExtension kit = FuseboxExtension.create();

    private final BlockingQueue<Served> served = new LinkedBlockingQueue<>();
    private Server server;
    private ManagedChannel channel;

    @BeforeEach
    void start() throws IOException {
        ServerServiceDefinition.Builder service = ServerServiceDefinition.builder("shop.Items");
        for (MethodType type : MethodType.values()) {
            service.addMethod(method(type), (call, headers) -> {
                call.request(100);
                served.add(new Served(call, Context.current().getDeadline()));
                return new ServerCall.Listener<StringValue>() {};
            });
        }
        server = NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
                .addService(service.build())
                .build()
                .start();
        channel = Grpc.newChannelBuilder("127.0.0.1:" + server.getPort(), InsecureChannelCredentials.create())
                .intercept(FuseboxClientInterceptor.of(kit.fusebox()).naming((host, method) -> ENDPOINT))
                .build();
        policy(Map.of());
    }

    @AfterEach
    void stop() {
        channel.shutdownNow();
        server.shutdownNow();
    }

    @ParameterizedTest
    @EnumSource(names = {"SERVER_STREAMING", "BIDI_STREAMING"})
    void afterItsFirstResponseAStreamHasNoDeadlineAndNoPlace(MethodType type) throws Exception {
        Client client = requestAll(type, CallOptions.DEFAULT);
        Served stream = served.take();

        stream.respond();
        await().until(() -> statistics().successes() == 1 && statistics().running() == 0);
        kit.advance(LONG);
        stream.finish();

        assertThat(client.closed.join().isOk()).isTrue();
        assertThat(client.messages).containsExactly(ITEM);
        assertThat(stream.deadline()).isNull();
    }

    @Test
    void aResponseIsSeenWhileTheCallerIsNotYetReading() throws Exception {
        await().until(() -> channel.getState(true) == ConnectivityState.READY);
        requestAll(MethodType.SERVER_STREAMING, CallOptions.DEFAULT.withExecutor(neverRun -> {}));

        served.take().respond();

        await().untilAsserted(() -> assertThat(statistics().successes()).isOne());
    }

    @ParameterizedTest
    @EnumSource(names = {"CLIENT_STREAMING", "BIDI_STREAMING"})
    void aStreamWhoseClientIsStillSendingIsNotTimedOut(MethodType type) throws Exception {
        Client client = open(type, CallOptions.DEFAULT);
        Served stream = served.take();
        await().until(() -> statistics().running() == 0);

        kit.advance(LONG);
        client.call.sendMessage(ITEM);
        client.call.halfClose();
        stream.respond();
        stream.finish();

        assertThat(client.closed.join().isOk()).isTrue();
        assertThat(statistics())
                .extracting(Statistics::successes, Statistics::timeouts)
                .containsExactly(1L, 0L);
    }

    @ParameterizedTest
    @EnumSource(names = {"SERVER_STREAMING", "CLIENT_STREAMING", "BIDI_STREAMING"})
    void aWholeRequestThatGetsNoResponseTimesOut(MethodType type) throws Exception {
        Client client = open(type, CallOptions.DEFAULT);
        client.call.sendMessage(ITEM);
        if (!type.clientSendsOneMessage()) {
            await().until(() -> statistics().running() == 0);
        }
        client.call.halfClose();
        Served stream = served.take();

        kit.advance(LONG);

        Status status = client.closed.join();
        assertThat(status.getCode()).isEqualTo(Status.Code.DEADLINE_EXCEEDED);
        assertThat(status.getCause()).isInstanceOf(CallTimeoutException.class);
        await().until(stream.call()::isCancelled);
        await().untilAsserted(() -> assertThat(statistics())
                .extracting(Statistics::failures, Statistics::timeouts, Statistics::running)
                .containsExactly(1L, 1L, 0));
    }

    @ParameterizedTest
    @EnumSource(names = {"SERVER_STREAMING", "CLIENT_STREAMING", "BIDI_STREAMING"})
    void aFailureInPlaceOfAResponseCountsAndIsNotRetried(MethodType type) throws Exception {
        Client client = open(type, CallOptions.DEFAULT.withOption(FuseboxClientInterceptor.IDEMPOTENT, true));
        client.call.sendMessage(ITEM);
        if (type.clientSendsOneMessage()) {
            client.call.halfClose();
        }

        served.take().call().close(Status.UNAVAILABLE, new Metadata());

        assertThat(client.closed.join().getCode()).isEqualTo(Status.Code.UNAVAILABLE);
        await().untilAsserted(() -> assertThat(statistics())
                .extracting(Statistics::failures, Statistics::successes, Statistics::attempts)
                .containsExactly(1L, 0L, 1L));
    }

    @Test
    void aTrialIsDecidedAtTheFirstResponse() throws Exception {
        policy(Map.of("breaker", Map.of("openFor", "10s", "probes", 1)));
        kit.trip(ENDPOINT);
        kit.advance(Duration.ofMinutes(1));
        Client client = requestAll(MethodType.SERVER_STREAMING, CallOptions.DEFAULT);
        assertThat(statistics().state()).isEqualTo(CircuitState.HALF_OPEN);

        served.take().respond();

        await().until(() -> statistics().state() == CircuitState.CLOSED);
        assertThat(client.closed).isNotDone();
    }

    @Test
    void aStreamHoldsItsPlaceUntilItIsCancelledAndTheNextWaitsForIt() throws Exception {
        policy(Map.of("bulkhead", Map.of("maxConcurrent", 1, "maxWait", "30s", "maxQueue", 2)));
        Client first = requestAll(MethodType.SERVER_STREAMING, CallOptions.DEFAULT);
        served.take();
        Client second = requestAll(MethodType.SERVER_STREAMING, CallOptions.DEFAULT);
        Client third = requestAll(MethodType.SERVER_STREAMING, CallOptions.DEFAULT);
        assertThat(statistics().queued()).isEqualTo(2);

        third.call.cancel("Enough", null);
        first.call.cancel("Enough", null);
        kit.advance(Duration.ZERO);
        Served stream = served.take();
        stream.respond();
        stream.finish();

        assertThat(List.of(first, second, third))
                .extracting(client -> client.closed.join().getCode())
                .containsExactly(Status.Code.CANCELLED, Status.Code.OK, Status.Code.CANCELLED);
        await().untilAsserted(() -> assertThat(statistics())
                .extracting(Statistics::ignored, Statistics::successes, Statistics::running)
                .containsExactly(2L, 1L, 0));
    }

    @Test
    void aStreamWhoseCallerHasLeftGivesItsPlaceBackAndIsSlowAfterSlowAfter() {
        policy(Map.of("breaker", Map.of("slowAfter", "1s", "slowRatePercent", 50)));
        try (Context.CancellableContext context = Context.current().withCancellation()) {
            context.run(
                    () -> requestAll(MethodType.SERVER_STREAMING, CallOptions.DEFAULT.withExecutor(neverRun -> {})));
            kit.advance(Duration.ofSeconds(2));
            assertThat(statistics().running()).isOne();
        }

        assertThat(statistics())
                .extracting(Statistics::ignored, Statistics::slowAttempts, Statistics::running)
                .containsExactly(1L, 1L, 0);
    }

    @Test
    void aStreamThatAnInnerInterceptorFailsToStartIsClosed() {
        ClientInterceptor noToken = new ClientInterceptor() {
            @Override
            public <Q, R> ClientCall<Q, R> interceptCall(
                    MethodDescriptor<Q, R> method, CallOptions options, Channel next) {
                return new ForwardingClientCall.SimpleForwardingClientCall<>(next.newCall(method, options)) {
                    @Override
                    public void start(Listener<R> listener, Metadata headers) {
                        throw Status.UNAUTHENTICATED.asRuntimeException();
                    }
                };
            }
        };
        channel.shutdownNow();
        channel = Grpc.newChannelBuilder("127.0.0.1:" + server.getPort(), InsecureChannelCredentials.create())
                .intercept(noToken)
                .intercept(FuseboxClientInterceptor.of(kit.fusebox()).naming((host, method) -> ENDPOINT))
                .build();
        Client client = new Client(channel.newCall(method(MethodType.SERVER_STREAMING), CallOptions.DEFAULT));

        client.call.start(client, new Metadata());

        assertThat(client.closed).isCompletedWithValueMatching(end -> end.getCode() == Status.Code.UNAUTHENTICATED);
        client.call.request(1);
        client.call.halfClose();
        assertThat(statistics().running()).isZero();
    }

    private Client requestAll(MethodType type, CallOptions options) {
        Client client = open(type, options);
        client.call.sendMessage(ITEM);
        client.call.halfClose();
        return client;
    }

    private Client open(MethodType type, CallOptions options) {
        Client client = new Client(channel.newCall(method(type), options));
        client.call.start(client, new Metadata());
        client.call.request(100);
        return client;
    }

    private void policy(Map<String, Object> sections) {
        Map<String, Object> fields = new HashMap<>(
                Map.of("name", "all", "endpoint", "*", "retry", Map.of(), "timeout", Map.of("perAttempt", "30s")));
        fields.putAll(sections);
        kit.setPolicies(Policy.fromMap(fields));
    }

    private Statistics statistics() {
        return kit.fusebox().guard(ENDPOINT).statistics();
    }

    private static MethodDescriptor<StringValue, StringValue> method(MethodType type) {
        MethodDescriptor.Marshaller<StringValue> text = ProtoUtils.marshaller(StringValue.getDefaultInstance());
        return MethodDescriptor.newBuilder(text, text)
                .setFullMethodName("shop.Items/" + type)
                .setType(type)
                .build();
    }
}
