package dev.fusebox.quarkus.internal;

import dev.fusebox.spi.AttemptContext;
import dev.fusebox.spi.GuardedMethod;
import dev.fusebox.spi.HttpCalls;
import dev.fusebox.spi.PulledBody;
import io.vertx.core.Context;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import jakarta.ws.rs.client.ClientRequestContext;
import jakarta.ws.rs.client.ClientResponseContext;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jboss.resteasy.reactive.client.handlers.VertxClientInputStream;
import org.jboss.resteasy.reactive.client.impl.RestClientRequestContext;
import org.jspecify.annotations.Nullable;

/** One request of a REST client, as {@link ClientFilters} show it on the wire. Thread-safe. */
final class ClientExchange {
    private static final ThreadLocal<@Nullable ClientExchange> SENDING = new ThreadLocal<>();

    /** A discarded body that ends within this time leaves its connection fit for another request. */
    private static final long DRAIN_MILLIS = 1000;

    private final CompletableFuture<Boolean> accepted = new CompletableFuture<>();
    private final @Nullable AttemptContext attempt;
    private final Consumer<ClientRequestContext> beforeSending;
    private final Runnable onEnd;
    private volatile @Nullable RestClientRequestContext wire;
    private volatile boolean aborted;

    /**
     * @param attempt null for a request that is not guarded
     * @param onEnd runs before the guard hears how the method ended, also if no filter saw its request
     */
    ClientExchange(@Nullable AttemptContext attempt, Consumer<ClientRequestContext> beforeSending, Runnable onEnd) {
        this.attempt = attempt;
        this.beforeSending = beforeSending;
        this.onEnd = onEnd;
    }

    static ClientExchange unguarded() {
        return new ClientExchange(null, request -> {}, () -> {});
    }

    /** The exchange that the current thread is starting. A request that one of its filters makes is another. */
    static @Nullable ClientExchange claim(RestClientRequestContext wire) {
        ClientExchange exchange = SENDING.get();
        SENDING.remove();
        if (exchange != null) {
            exchange.wire = wire;
        }
        return exchange;
    }

    /** Runs something that may send the request. */
    @Nullable
    Object send(GuardedMethod.Invocation sending) {
        SENDING.set(this);
        try {
            return GuardedMethod.unchecked(sending);
        } catch (Throwable thrown) {
            failed(thrown);
            throw thrown;
        } finally {
            SENDING.remove();
        }
    }

    void filtered(ClientRequestContext request) {
        beforeSending.accept(request);
    }

    /** Completes with the headers of a successful response. */
    CompletionStage<?> accepted() {
        return accepted;
    }

    void answered(ClientResponseContext response) {
        if (attempt == null || response.getStatus() / 100 != 2) {
            return;
        }
        if (response.getEntityStream() instanceof VertxClientInputStream body
                && !HttpCalls.isStream(response.getHeaderString("Content-Type"))) {
            response.setEntityStream(
                    new WatchedStream(body, new PulledBody(attempt.watchBody(this::abort), () -> false)));
        }
        accepted.complete(true);
    }

    /** Whatever was thrown for an error's status is judged by that status. */
    void failed(Throwable thrown) {
        ended();
        RestClientRequestContext sent = wire;
        if (sent != null && sent.getResponseStatus() >= 400) {
            Statuses.thrownFor(
                    thrown, sent.getResponseStatus(), sent.getResponseHeaders().getFirst(HttpCalls.RETRY_AFTER));
        }
    }

    void ended() {

        onEnd.run();
    }

    boolean isAborted() {
        return aborted;
    }

    /** Ends the request, or keeps it from being sent. */
    void abort() {
        aborted = true;
        onEventLoop((sent, context) -> reset(sent));
    }

    void abortUnlessAnswered() {
        if (!accepted.isDone()) {
            abort();
        }
    }

    /** Frees the connection of a response that a retry replaces. */
    void discard() {
        onEventLoop((sent, context) -> {
            HttpClientResponse response = sent.getVertxClientResponse();
            if (response != null && !aborted && !hasEnded(response)) {
                response.handler(null).resume();
                context.owner().setTimer(DRAIN_MILLIS, timer -> reset(sent));
            }
        });
    }

    private void onEventLoop(BiConsumer<RestClientRequestContext, Context> action) {
        RestClientRequestContext sent = wire;
        if (sent != null) {
            Context context = sent.getClientRequestContext().getContext();
            context.runOnContext(ignored -> action.accept(sent, context));
        }
    }

    /** Once its response has ended, its connection may be carrying another request. */
    private static void reset(RestClientRequestContext sent) {
        HttpClientRequest request = sent.getHttpClientRequest();
        HttpClientResponse response = sent.getVertxClientResponse();
        if (request != null && (response == null || !hasEnded(response))) {
            request.reset();
        }
    }

    private static boolean hasEnded(HttpClientResponse response) {
        try {
            return response.end().isComplete();
        } catch (IllegalStateException alreadyEnded) {
            return true;
        }
    }
}
