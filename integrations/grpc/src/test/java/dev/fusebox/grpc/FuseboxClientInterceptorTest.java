package dev.fusebox.grpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import com.google.protobuf.StringValue;
import dev.fusebox.CircuitOpenException;
import dev.fusebox.Fusebox;
import dev.fusebox.Guard;
import dev.fusebox.Policy;
import dev.fusebox.RateLimitedException;
import dev.fusebox.Statistics;
import dev.fusebox.spi.PolicySource;
import io.grpc.CallOptions;
import io.grpc.Context;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.ManagedChannelBuilder;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.MethodDescriptor.MethodType;
import io.grpc.Server;
import io.grpc.ServerServiceDefinition;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.protobuf.ProtoUtils;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.ServerCalls;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A real server on loopback. A request is a list of status codes, or "hang", one for each attempt. After a colon comes a pushback. */
@Timeout(60)
class FuseboxClientInterceptorTest {
    private static final MethodDescriptor<StringValue, StringValue> GET = method("Get", MethodType.UNARY);
    private static final MethodDescriptor<StringValue, StringValue> WATCH =
            method("Watch", MethodType.SERVER_STREAMING);

    private final List<Context> received = new CopyOnWriteArrayList<>();
    private PolicySource.Controls controls;
    private final Fusebox fusebox =
            Fusebox.builder("test").policySource(given -> controls = given).build();
    private Server server;
    private ManagedChannel channel;

    @BeforeEach
    void start() throws IOException {
        server = NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
                .addService(ServerServiceDefinition.builder("shop.Items")
                        .addMethod(
                                GET, ServerCalls.asyncUnaryCall((request, replies) -> answer(request, replies, false)))
                        .addMethod(
                                WATCH,
                                ServerCalls.asyncServerStreamingCall(
                                        (request, replies) -> answer(request, replies, true)))
                        .build())
                .build()
                .start();
        String target = "127.0.0.1:" + server.getPort();
        channel = Grpc.newChannelBuilder(target, InsecureChannelCredentials.create())
                .intercept(FuseboxClientInterceptor.of(fusebox))
                .build();
        policy(Map.of("timeout", Map.of("perAttempt", "30s")));
    }

    @AfterEach
    void stop() {
        channel.shutdownNow();
        server.shutdownNow();
        fusebox.close();
    }

    @ParameterizedTest
    @CsvSource({
        "OK, true, OK, 1, 0",
        "NOT_FOUND OK, true, NOT_FOUND, 1, 0",
        "INTERNAL OK, true, INTERNAL, 1, 1",
        "CANCELLED OK, true, CANCELLED, 1, 1",
        "UNAVAILABLE RESOURCE_EXHAUSTED OK, true, OK, 3, 0",
        "UNAVAILABLE UNAVAILABLE UNAVAILABLE OK, true, UNAVAILABLE, 3, 1",
        "UNAVAILABLE OK, false, UNAVAILABLE, 1, 1"
    })
    void statusCodesAreJudged(String script, boolean idempotent, Status.Code code, int attempts, long failures) {
        assertThat(get(script, CallOptions.DEFAULT.withOption(FuseboxClientInterceptor.IDEMPOTENT, idempotent))
                        .getCode())
                .isEqualTo(code);
        assertThat(received).hasSize(attempts);
        assertThat(statistics("Get").failures()).isEqualTo(failures);
    }

    @Test
    void theNearerDeadlineReachesTheServer() {
        get("OK", CallOptions.DEFAULT.withDeadlineAfter(1, TimeUnit.HOURS));
        policy(Map.of("timeout", Map.of("perAttempt", "1h")));
        get("OK", CallOptions.DEFAULT.withDeadlineAfter(30, TimeUnit.SECONDS));

        assertThat(received)
                .hasSize(2)
                .allSatisfy(call -> assertThat(call.getDeadline().timeRemaining(TimeUnit.SECONDS))
                        .isLessThanOrEqualTo(30));
    }

    @Test
    void aHangIsCancelledAtTheServerAndRetriedUnlessTheCallersOwnTimeIsUp() {
        CallOptions idempotent = CallOptions.DEFAULT.withOption(FuseboxClientInterceptor.IDEMPOTENT, true);
        get("OK", idempotent);
        received.clear();
        assertThat(get("hang OK", idempotent.withDeadlineAfter(500, TimeUnit.MILLISECONDS))
                        .getCode())
                .isEqualTo(Status.Code.DEADLINE_EXCEEDED);
        assertThat(statistics("Get").retries()).isZero();

        policy(Map.of("timeout", Map.of("perAttempt", "1s")));
        received.clear();
        assertThat(get("hang OK", idempotent).isOk()).isTrue();
        await().until(() -> received.get(0).isCancelled());
    }

    @Test
    void aSafeMethodIsHedgedAndItsLoserIsCancelledAtTheServer() {
        MethodDescriptor<StringValue, StringValue> safe =
                GET.toBuilder().setSafe(true).build();
        policy(Map.of("hedge", Map.of("extraLoadPercent", 50, "after", "1h")));
        ClientCalls.blockingUnaryCall(channel, safe, CallOptions.DEFAULT, StringValue.of("OK"));
        policy(Map.of("hedge", Map.of("extraLoadPercent", 50, "after", "200ms")));
        received.clear();

        assertThat(ClientCalls.blockingUnaryCall(channel, safe, CallOptions.DEFAULT, StringValue.of("hang OK")))
                .isNotNull();

        await().until(() -> received.get(0).isCancelled());
        assertThat(statistics("Get"))
                .extracting(Statistics::hedgeWins, Statistics::successes, Statistics::running)
                .containsExactly(1L, 2L, 0);
    }

    @Test
    void aDrillEndsACallAsUnavailableAndSendsNothing() {
        controls.injectFailure("*", 100);

        assertThat(List.of(get("OK", CallOptions.DEFAULT), Status.fromThrowable(catchThrowable(watch("OK")::hasNext))))
                .extracting(Status::getCode)
                .containsOnly(Status.Code.UNAVAILABLE);
        assertThat(received).isEmpty();
    }

    @Test
    void anOpenCircuitSendsNothing() {
        controls.forceOpen("127.0.0.1/*");

        for (Status status :
                List.of(get("OK", CallOptions.DEFAULT), Status.fromThrowable(catchThrowable(watch("OK")::hasNext)))) {
            assertThat(status.getCode()).isEqualTo(Status.Code.UNAVAILABLE);
            assertThat(status.getCause()).isInstanceOf(CircuitOpenException.class);
        }
        assertThat(received).isEmpty();
    }

    @Test
    void aCallOverTheRateLimitIsNotSentAndEndsAsExhausted() {
        policy(Map.of("rateLimit", Map.of("calls", 1, "per", "1h", "shared", true)));
        get("OK", CallOptions.DEFAULT);

        for (Status status :
                List.of(get("OK", CallOptions.DEFAULT), Status.fromThrowable(catchThrowable(watch("OK")::hasNext)))) {
            assertThat(status.getCode()).isEqualTo(Status.Code.RESOURCE_EXHAUSTED);
            assertThat(status.getCause()).isInstanceOf(RateLimitedException.class);
        }
        assertThat(received).hasSize(1);
    }

    @Test
    void aMessageOverASizeLimitIsNeitherRetriedNorHeldAgainstTheServer() {
        CallOptions idempotent = CallOptions.DEFAULT.withOption(FuseboxClientInterceptor.IDEMPOTENT, true);

        assertThat(get("OK", idempotent.withMaxInboundMessageSize(2)).getCode())
                .isEqualTo(Status.Code.RESOURCE_EXHAUSTED);
        assertThat(get("OK", idempotent.withMaxOutboundMessageSize(2)).isOk()).isFalse();

        assertThat(statistics("Get"))
                .extracting(Statistics::attempts, Statistics::ignored)
                .containsExactly(2L, 2L);
    }

    @Test
    void aPushbackOfZeroLeavesTheBackoff() {
        policy(Map.of("retry", Map.of("backoff", "fixed", "baseDelay", "1h", "maxDelay", "1h")));
        get("OK", CallOptions.DEFAULT);
        received.clear();

        Status status = get(
                "RESOURCE_EXHAUSTED:0 OK",
                CallOptions.DEFAULT
                        .withOption(FuseboxClientInterceptor.IDEMPOTENT, true)
                        .withDeadlineAfter(1, TimeUnit.SECONDS));

        assertThat(status.getCode()).isEqualTo(Status.Code.DEADLINE_EXCEEDED);
        assertThat(statistics("Get").retries()).isZero();
    }

    @Test
    void aGuardAroundTheStubDoesNotRetryAgain() {
        CallOptions idempotent = CallOptions.DEFAULT.withOption(FuseboxClientInterceptor.IDEMPOTENT, true);
        StringValue request = StringValue.of("UNAVAILABLE");
        Guard outer = fusebox.guard("outer").idempotent();

        assertThat(catchThrowable(
                        () -> outer.call(() -> ClientCalls.blockingUnaryCall(channel, GET, idempotent, request))))
                .isInstanceOf(StatusRuntimeException.class);

        assertThat(received).hasSize(3);
    }

    @Test
    void whatTheChannelHasRetriedIsNotRetriedAgain() {
        Map<String, Object> retry = Map.of(
                "maxAttempts",
                2.0,
                "initialBackoff",
                "0.001s",
                "maxBackoff",
                "0.001s",
                "backoffMultiplier",
                1.0,
                "retryableStatusCodes",
                List.of("UNAVAILABLE"));
        channel.shutdownNow();
        channel = builder()
                .defaultServiceConfig(
                        Map.of("methodConfig", List.of(Map.of("name", List.of(Map.of()), "retryPolicy", retry))))
                .build();

        assertThat(get("UNAVAILABLE", CallOptions.DEFAULT.withOption(FuseboxClientInterceptor.IDEMPOTENT, true))
                        .getCode())
                .isEqualTo(Status.Code.UNAVAILABLE);
        assertThat(received).hasSize(2);
    }

    @Test
    void anotherPortOfTheHostIsAnotherEndpoint() {
        for (String authority : List.of("shop:443", "shop:9000")) {
            channel.shutdownNow();
            channel = builder().overrideAuthority(authority).build();
            get("OK", CallOptions.DEFAULT);
        }

        assertThat(fusebox.statistics())
                .extracting(Statistics::endpoint)
                .containsExactlyInAnyOrder("shop/shop.Items/Get", "shop:9000/shop.Items/Get");
    }

    @Test
    void aCallWhoseContextIsCancelledAfterSlowAfterIsSlow() {
        policy(Map.of("breaker", Map.of("slowAfter", "1ms", "slowRatePercent", 50)));
        Context.CancellableContext context = Context.current().withCancellation();
        context.run(() -> ClientCalls.asyncUnaryCall(
                channel.newCall(GET, CallOptions.DEFAULT), StringValue.of("hang"), new Ignoring()));
        await().until(() -> received.size() == 1);

        context.close();

        await().untilAsserted(() -> assertThat(statistics("Get"))
                .extracting(Statistics::slowAttempts, Statistics::failures, Statistics::running)
                .containsExactly(1L, 0L, 0));
    }

    @Test
    void cancellingAUnaryCallReachesTheServerAndCountsAsNothing() {
        Future<StringValue> call =
                ClientCalls.futureUnaryCall(channel.newCall(GET, CallOptions.DEFAULT), StringValue.of("hang"));
        await().until(() -> received.size() == 1);

        call.cancel(true);

        await().until(() -> received.get(0).isCancelled());
        assertThat(statistics("Get"))
                .extracting(Statistics::ignored, Statistics::running)
                .containsExactly(1L, 0);
    }

    @Test
    void aDeadlineThatPassesBeforeAnAttemptIsNotHeldAgainstTheServer() {
        CallOptions idempotent = CallOptions.DEFAULT.withOption(FuseboxClientInterceptor.IDEMPOTENT, true);
        assertThat(get("OK", idempotent.withDeadlineAfter(-1, TimeUnit.SECONDS)).getCode())
                .isEqualTo(Status.Code.DEADLINE_EXCEEDED);
        assertThat(statistics("Get").attempts()).isZero();

        policy(Map.of("retry", Map.of("backoff", "fixed", "baseDelay", "1h", "maxDelay", "1h")));
        assertThat(get("UNAVAILABLE OK", idempotent.withDeadlineAfter(1, TimeUnit.SECONDS))
                        .getCode())
                .isEqualTo(Status.Code.DEADLINE_EXCEEDED);
        assertThat(statistics("Get").attempts()).isOne();
    }

    private static final class Ignoring implements StreamObserver<StringValue> {
        @Override
        public void onNext(StringValue value) {}

        @Override
        public void onError(Throwable cause) {}

        @Override
        public void onCompleted() {}
    }

    private ManagedChannelBuilder<?> builder() {
        return Grpc.newChannelBuilder("127.0.0.1:" + server.getPort(), InsecureChannelCredentials.create())
                .intercept(FuseboxClientInterceptor.of(fusebox));
    }

    private void answer(StringValue request, StreamObserver<StringValue> replies, boolean stream) {
        received.add(Context.current());
        String step = List.of(request.getValue().split(" "))
                .get(received.size() > 1 && !request.getValue().contains(" ") ? 0 : received.size() - 1);
        if (stream || step.equals("OK")) {
            replies.onNext(StringValue.of("item"));
        }
        if (step.equals("OK")) {
            replies.onCompleted();
        } else if (!step.equals("hang")) {
            String[] parts = step.split(":", -1);
            Metadata trailers = new Metadata();
            if (parts.length > 1) {
                trailers.put(Metadata.Key.of("grpc-retry-pushback-ms", Metadata.ASCII_STRING_MARSHALLER), parts[1]);
            }
            replies.onError(Status.Code.valueOf(parts[0]).toStatus().asException(trailers));
        }
    }

    private Status get(String script, CallOptions options) {
        try {
            assertThat(ClientCalls.blockingUnaryCall(channel, GET, options, StringValue.of(script))
                            .getValue())
                    .isEqualTo("item");
            return Status.OK;
        } catch (StatusRuntimeException e) {
            return e.getStatus();
        }
    }

    private Iterator<StringValue> watch(String script) {
        return ClientCalls.blockingServerStreamingCall(
                channel,
                WATCH,
                CallOptions.DEFAULT.withOption(FuseboxClientInterceptor.IDEMPOTENT, true),
                StringValue.of(script));
    }

    private void policy(Map<String, Object> sections) {
        Map<String, Object> fields =
                new HashMap<>(Map.of("name", "all", "endpoint", "*", "retry", Map.of("baseDelay", "1ms")));
        fields.putAll(sections);
        controls.setPolicies(List.of(Policy.fromMap(fields)));
    }

    private Statistics statistics(String method) {
        return fusebox.guard("127.0.0.1:" + server.getPort() + "/shop.Items/" + method)
                .statistics();
    }

    private static MethodDescriptor<StringValue, StringValue> method(String name, MethodType type) {
        MethodDescriptor.Marshaller<StringValue> text = ProtoUtils.marshaller(StringValue.getDefaultInstance());
        return MethodDescriptor.newBuilder(text, text)
                .setFullMethodName("shop.Items/" + name)
                .setType(type)
                .build();
    }
}
