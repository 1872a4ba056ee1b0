package dev.fusebox.internal.http;

import dev.fusebox.CallTimeoutException;
import dev.fusebox.Guard;
import dev.fusebox.spi.AdapterGuard;
import dev.fusebox.spi.AttemptContext;
import dev.fusebox.spi.HttpCalls;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandler;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/** One request of the JDK's client, through all its attempts. */
@SuppressWarnings("FutureReturnValueIgnored") // The callbacks pass every outcome on.
public final class Exchange<T> {
    /** Those of ofString, ofByteArray and ofFile. Any other may be drawing on a stream, and send less the second time. */
    private static final Set<String> REPEATABLE_BODIES = Set.of(
            "jdk.internal.net.http.RequestPublishers$StringPublisher",
            "jdk.internal.net.http.RequestPublishers$ByteArrayPublisher",
            "jdk.internal.net.http.RequestPublishers$FilePublisher");

    private final Guard guard;
    private final Guard plain;
    private final HttpClient client;
    private final HttpRequest request;
    private final BodyHandler<T> handler;
    private final boolean repeatable;

    public Exchange(Guard guard, HttpClient client, HttpRequest request, BodyHandler<T> handler) {
        this.client = client;
        this.request = request;
        this.handler = Objects.requireNonNull(handler, "handler");
        boolean keyed = request.headers().firstValue(HttpCalls.IDEMPOTENCY_KEY).isPresent();
        this.repeatable = HttpCalls.isIdempotent(request.method(), keyed)
                && request.bodyPublisher().map(Exchange::isRepeatable).orElse(true);
        this.guard = HttpCalls.guard(guard, request.method(), repeatable);
        this.plain = guard;
    }

    public HttpResponse<T> send() throws IOException, InterruptedException {
        ResponseReceiver<T> last;
        try {
            last = AdapterGuard.of(guard).run(this::attempt, null);
        } catch (CancellationException e) {
            if (e.getCause() instanceof InterruptedException interrupt) {
                Thread.interrupted();
                throw interrupt;
            }
            throw e;
        }
        try {
            return last.deliver().toCompletableFuture().get();
        } catch (InterruptedException e) {
            last.abort();
            throw e;
        } catch (ExecutionException e) {
            if (e.getCause() instanceof CallTimeoutException stall) {
                throw stall;
            }
            throw new IOException(e.getCause());
        }
    }

    public CompletableFuture<HttpResponse<T>> sendAsync(HttpResponse.@Nullable PushPromiseHandler<T> pushes) {
        // A handler of pushes would hear from both attempts of a hedged call.
        Guard view = pushes == null ? guard : HttpCalls.guard(plain, repeatable);
        CompletableFuture<ResponseReceiver<T>> call =
                AdapterGuard.of(view).runAsync(attempt -> attemptAsync(attempt, pushes), null);
        CompletableFuture<HttpResponse<T>> delivery = call.thenCompose(ResponseReceiver::deliver);
        Runnable abort = () -> {
            if (!delivery.isDone()) {
                call.cancel(true);
                call.thenAccept(ResponseReceiver::abort);
            }
        };
        CompletableFuture<HttpResponse<T>> result = new ExchangeFuture<>(abort);
        // The caller may end it in other ways too, such as orTimeout.
        result.whenComplete((response, thrown) -> abort.run());
        delivery.whenComplete((response, thrown) -> {
            if (thrown != null) {
                result.completeExceptionally(thrown);
            } else if (!result.complete(response)) {
                call.thenAccept(ResponseReceiver::abort);
            }
        });
        return result;
    }

    private ResponseReceiver<T> attempt(AttemptContext attempt) throws IOException, InterruptedException {
        ResponseReceiver<T> reception = new ResponseReceiver<>(guard, repeatable, handler, attempt);
        return reception.returned(client.send(request, reception), request.method());
    }

    private CompletableFuture<ResponseReceiver<T>> attemptAsync(
            AttemptContext attempt, HttpResponse.@Nullable PushPromiseHandler<T> pushes) {
        ResponseReceiver<T> reception = new ResponseReceiver<>(guard, repeatable, handler, attempt);
        return client.sendAsync(request, reception, pushes)
                .thenApply(response -> reception.returned(response, request.method()));
    }

    private static boolean isRepeatable(HttpRequest.BodyPublisher body) {
        return body.contentLength() == 0
                || REPEATABLE_BODIES.contains(body.getClass().getName());
    }
}
