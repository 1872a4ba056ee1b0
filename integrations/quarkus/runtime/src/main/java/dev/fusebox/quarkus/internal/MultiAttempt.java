package dev.fusebox.quarkus.internal;

import io.smallrye.mutiny.Context;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One subscription to a guarded Multi. It asks for one item, and the attempt ends with the first response. Its result is a
 * publisher of the whole stream, for one subscriber, whose demand then drives the rest.
 */
@SuppressWarnings("FutureReturnValueIgnored") // The callbacks pass every signal on.
final class MultiAttempt extends MutinyAttempt implements Flow.Subscriber<Object> {
    private final CompletableFuture<Flow.Subscriber<Object>> wanting = new CompletableFuture<>();
    private final CompletableFuture<Boolean> caughtUp = new CompletableFuture<>();
    private final Stream stream = new Stream();
    private volatile Flow.@Nullable Subscription upstream;

    /** The signals so far, in order. At most one item and the end can be waiting for the subscriber. */
    private CompletableFuture<Flow.Subscriber<Object>> signals = wanting;

    /** Closing it cancels a stream that nobody will see. */
    final class Stream implements Flow.Publisher<Object>, AutoCloseable {
        private final AtomicBoolean asked = new AtomicBoolean();

        @Override
        public void subscribe(Flow.Subscriber<Object> subscriber) {
            subscriber.onSubscribe(new Flow.Subscription() {
                @Override
                public void request(long count) {
                    boolean first = !asked.getAndSet(true);
                    if (first) {
                        wanting.complete(subscriber);
                        caughtUp.complete(true);
                    }
                    long more = first && count != Long.MAX_VALUE ? count - 1 : count;
                    if (more > 0) {
                        caughtUp.thenRun(() -> Objects.requireNonNull(upstream).request(more));
                    }
                }

                @Override
                public void cancel() {
                    close();
                }
            });
        }

        @Override
        public void close() {
            Objects.requireNonNull(upstream).cancel();
        }
    }

    MultiAttempt(AttemptScope scope, CallersContext callers, Context context) {
        super(scope, callers, context);
    }

    /** The source has answered, though with no item yet. */
    void responded() {
        complete(stream);
    }

    @Override
    public void onSubscribe(Flow.Subscription subscription) {
        upstream = subscription;
        subscribed(subscription::cancel);
        subscription.request(1);
    }

    @Override
    public void onNext(Object item) {
        signal(subscriber -> subscriber.onNext(item));
    }

    @Override
    public void onError(Throwable failure) {
        if (!completeExceptionally(failure)) {
            signal(subscriber -> subscriber.onError(failure));
        }
    }

    @Override
    public void onComplete() {
        signal(Flow.Subscriber::onComplete);
    }

    private void signal(Consumer<Flow.Subscriber<Object>> signal) {
        CompletableFuture<Flow.Subscriber<Object>> earlier = signals;
        CompletableFuture<Flow.Subscriber<Object>> sent = new CompletableFuture<>();
        signals = sent;
        earlier.thenAccept(subscriber -> {
            signal.accept(subscriber);
            sent.complete(subscriber);
        });
        responded();
    }
}
