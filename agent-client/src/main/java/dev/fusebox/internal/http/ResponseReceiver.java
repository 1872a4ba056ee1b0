package dev.fusebox.internal.http;

import dev.fusebox.Guard;
import dev.fusebox.Verdict;
import dev.fusebox.spi.AdapterGuard;
import dev.fusebox.spi.AttemptContext;
import dev.fusebox.spi.HttpCalls;
import dev.fusebox.spi.HttpReply;
import dev.fusebox.spi.PushedBody;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandler;
import java.net.http.HttpResponse.BodySubscriber;
import java.net.http.HttpResponse.BodySubscribers;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Receives the response of one attempt. A body handler may write a file or feed a subscriber, so it must run only once. The
 * body of a response that might be retried, or lose to a hedge, therefore stays unread on its connection until the call has ended. So does a
 * stream, whose call ends at its headers.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Nobody waits for a body that is discarded.
final class ResponseReceiver<T> implements BodyHandler<T>, HttpReply {
    /** A discarded body that ends within this time leaves its connection fit for another request. */
    private static final long DRAIN_MILLIS = 100;

    private final PushedBody<List<ByteBuffer>> body = new PushedBody<>(buffers -> {});
    private final Guard guard;
    private final boolean repeatable;
    private final BodyHandler<T> handler;
    private final AttemptContext attempt;

    private volatile HttpResponse.@Nullable ResponseInfo head;
    private volatile Flow.@Nullable Publisher<List<ByteBuffer>> unread;
    private volatile @Nullable HttpResponse<T> response;

    private record Relayed<T>(Flow.Subscriber<List<ByteBuffer>> relay, BodySubscriber<T> subscriber)
            implements BodySubscriber<T> {
        @Override
        public CompletionStage<T> getBody() {
            return subscriber.getBody();
        }

        @Override
        public void onSubscribe(Flow.Subscription subscription) {
            relay.onSubscribe(subscription);
        }

        @Override
        public void onNext(List<ByteBuffer> buffers) {
            relay.onNext(buffers);
        }

        @Override
        public void onError(Throwable cause) {
            relay.onError(cause);
        }

        @Override
        public void onComplete() {
            relay.onComplete();
        }
    }

    ResponseReceiver(Guard guard, boolean repeatable, BodyHandler<T> handler, AttemptContext attempt) {
        this.guard = guard;
        this.repeatable = repeatable;
        this.handler = handler;
        this.attempt = attempt;
    }

    @Override
    @SuppressWarnings("NullAway") // An unread body is null, and nobody sees it.
    public BodySubscriber<T> apply(HttpResponse.ResponseInfo received) {
        head = received;
        if (mightBeReplaced() || HttpCalls.isStream(header("Content-Type")) || !attempt.commit()) {
            return BodySubscribers.mapping(BodySubscribers.ofPublisher(), publisher -> {
                unread = publisher;
                return null;
            });
        }

        BodySubscriber<T> subscriber = handler.apply(received);
        return new Relayed<>(body.readBy(subscriber), subscriber);
    }

    /** The attempt ends, as the client has returned. */
    ResponseReceiver<T> returned(HttpResponse<T> returned, String method) {
        response = returned;
        if (needsWatch(method)) {
            body.watch(attempt);
        }
        return this;
    }

    /** The call has ended with this response. */
    CompletionStage<HttpResponse<T>> deliver() {
        HttpResponse<T> returned = Objects.requireNonNull(response);
        Flow.Publisher<List<ByteBuffer>> publisher = unread;
        if (publisher == null) {
            return CompletableFuture.completedFuture(returned);
        }
        BodySubscriber<T> subscriber;
        try {
            subscriber = handler.apply(head);
        } catch (RuntimeException e) {
            close();
            return CompletableFuture.failedFuture(e);
        }
        unread = null;
        publisher.subscribe(body.readBy(subscriber));
        return subscriber.getBody().thenApply(handled -> new ResponseWithBody<>(returned, handled));
    }

    @Override
    public int status() {
        return Objects.requireNonNull(response).statusCode();
    }

    @Override
    public @Nullable String header(String name) {
        return (response != null
                        ? response.headers()
                        : Objects.requireNonNull(head).headers())
                .firstValue(name)
                .orElse(null);
    }

    @Override
    public void close() {
        Flow.Publisher<List<ByteBuffer>> publisher = unread;
        if (publisher == null) {
            abort();
            return;
        }
        unread = null;
        BodySubscriber<Void> drain = BodySubscribers.discarding();
        PushedBody<List<ByteBuffer>> discarded = new PushedBody<>(buffers -> {});
        abort();
        publisher.subscribe(discarded.readBy(drain));
        drain.getBody()
                .toCompletableFuture()
                .orTimeout(DRAIN_MILLIS, TimeUnit.MILLISECONDS)
                .whenComplete((nothing, late) -> {
                    if (late != null) {
                        discarded.abort(late);
                    }
                });
    }

    /** The caller has gone, perhaps while its handler is reading. */
    void abort() {
        body.abort(new IOException("The request was cancelled"));
    }

    private boolean mightBeReplaced() {
        Verdict verdict = HttpCalls.judge(guard, Objects.requireNonNull(head).statusCode(), null);
        return verdict.equals(Verdict.FAILURE)
                ? repeatable
                : !verdict.equals(Verdict.SUCCESS) && AdapterGuard.of(guard).isHedging();
    }
}
