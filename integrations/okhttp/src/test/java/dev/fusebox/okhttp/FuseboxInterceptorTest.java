package dev.fusebox.okhttp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import dev.fusebox.CallTimeoutException;
import dev.fusebox.Statistics;
import dev.fusebox.testing.HttpStreamingScenarios;
import dev.fusebox.testing.ScriptedServer;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.Socket;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import okio.BufferedSink;
import org.junit.jupiter.api.Test;

class FuseboxInterceptorTest extends HttpStreamingScenarios {
    private final OkHttpClient client = new OkHttpClient.Builder()
            .addInterceptor(FuseboxInterceptor.of(fusebox))
            .retryOnConnectionFailure(false)
            .readTimeout(0, TimeUnit.SECONDS)
            .build();

    @Override
    protected Reply send(String method, String idempotencyKey) throws IOException {
        Request.Builder request =
                request().method(method, method.equals("GET") ? null : RequestBody.create("order", null));
        if (idempotencyKey != null) {
            request.header("Idempotency-Key", idempotencyKey);
        }
        try (Response response = client.newCall(request.build()).execute()) {
            return new Reply(response.code(), response.body().string());
        }
    }

    @Override
    protected InputStream open() throws IOException {
        return client.newCall(request().build()).execute().body().byteStream();
    }

    @Override
    protected int upload(InputStream body) throws IOException {
        RequestBody stream = new RequestBody() {
            @Override
            public MediaType contentType() {
                return null;
            }

            @Override
            public boolean isOneShot() {
                return true;
            }

            @Override
            public void writeTo(BufferedSink sink) throws IOException {
                body.transferTo(sink.outputStream());
            }
        };
        try (Response response = client.newCall(request().put(stream).build()).execute()) {
            return response.code();
        }
    }

    @Override
    protected Runnable start() {
        okhttp3.Call call = client.newCall(request().build());
        new Thread(new FutureTask<>(call::execute)).start();
        return call::cancel;
    }

    @Test
    void aClientWithOkHttpsDefaultsRetriesAHang() throws IOException {
        server.answers(200);
        send("GET", null);
        policy("1s", Map.of("maxAttempts", 10));
        server.answers(ScriptedServer.HANG, 200);
        OkHttpClient client = new OkHttpClient.Builder()
                .addInterceptor(FuseboxInterceptor.of(fusebox))
                .build();

        try (Response response = client.newCall(request().build()).execute()) {
            assertThat(response.code()).isEqualTo(200);
        }
        assertThat(statistics("GET").timeouts()).isPositive();
    }

    @Test
    void aReadThatOutlastsItsSocketTimeoutIsCancelledAndNotRetried() {
        policy("200ms", Map.of());
        server.answers(ScriptedServer.HANG);
        OkHttpClient patient = client.newBuilder()
                .addInterceptor(
                        chain -> chain.withReadTimeout(0, TimeUnit.SECONDS).proceed(chain.request()))
                .build();
        okhttp3.Call call = patient.newCall(request().build());

        assertThatThrownBy(call::execute)
                .isInstanceOf(InterruptedIOException.class)
                .hasCauseInstanceOf(CallTimeoutException.class);
        assertThat(call.isCanceled()).isTrue();
        assertThat(statistics("GET").attempts()).isOne();
    }

    @Test
    void aCallThatTheUserCancelsCountsAsNothing() {
        server.answers(ScriptedServer.HANG);
        okhttp3.Call call = client.newCall(request().build());
        CompletableFuture<Throwable> outcome = CompletableFuture.supplyAsync(() -> catchThrowable(call::execute));
        await().until(() -> server.requests.size() == 1);

        call.cancel();

        assertThat(outcome.join()).isInstanceOf(IOException.class);
        assertThat(statistics("GET"))
                .extracting(Statistics::ignored, Statistics::attempts)
                .containsExactly(1L, 1L);
    }

    @Test
    void theClientsOwnCallTimeoutIsAFailure() {
        server.answers(ScriptedServer.HANG);
        OkHttpClient hasty =
                client.newBuilder().callTimeout(2, TimeUnit.SECONDS).build();

        assertThatThrownBy(hasty.newCall(request().build())::execute).isInstanceOf(InterruptedIOException.class);

        assertThat(statistics("GET"))
                .extracting(Statistics::failures, Statistics::attempts)
                .containsExactly(1L, 1L);
    }

    @Test
    void theBodyHasTheClientsOwnReadTimeout() throws IOException {
        server.answers(ScriptedServer.PAUSED_EVENTS);
        AtomicReference<Socket> socket = new AtomicReference<>();
        OkHttpClient patient = client.newBuilder()
                .readTimeout(1, TimeUnit.HOURS)
                .addNetworkInterceptor(chain -> {
                    socket.set(chain.connection().socket());
                    return chain.proceed(chain.request());
                })
                .build();

        try (Response response = patient.newCall(request().build()).execute()) {
            assertThat(socket.get().getSoTimeout()).isEqualTo(TimeUnit.HOURS.toMillis(1));
            assertThat(response.body().source().timeout().timeoutNanos()).isEqualTo(TimeUnit.HOURS.toNanos(1));
        }
    }

    @Test
    void aBodyThatTheUserCancelsIsNoFailure() throws IOException {
        server.answers(ScriptedServer.STALL);
        okhttp3.Call call = client.newCall(request().build());

        try (Response response = call.execute()) {
            call.cancel();
            assertThatThrownBy(response.body()::string).isInstanceOf(IOException.class);
        }

        assertCounted("GET", 1, 0, 1);
    }

    private Request.Builder request() {
        return new Request.Builder().url(server.origin() + "/items/42");
    }
}
