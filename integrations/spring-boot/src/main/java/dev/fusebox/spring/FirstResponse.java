package dev.fusebox.spring;

import dev.fusebox.spi.AttemptContext;
import java.util.concurrent.CompletableFuture;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

/** The stage of one attempt at a stream: whether it began with an element. Cancelling it before then cancels the stream. */
final class FirstResponse extends CompletableFuture<Boolean> {
    private final Sinks.Empty<Void> cancelled = Sinks.empty();
    private final AttemptContext attempt;

    FirstResponse(AttemptContext attempt) {
        this.attempt = attempt;
    }

    /** Asked for each element. The first ends the attempt, unless that has been cancelled. */
    boolean admitsElement() {
        if (!isDone()) {
            // In this order, a timeout either sees that there must be no retry, or keeps the element back.
            attempt.forbidRetry();
            complete(true);
        }
        return hasElement();
    }

    boolean hasElement() {
        return isDone() && !isCompletedExceptionally() && join();
    }

    Mono<Void> whenCancelled() {
        return cancelled.asMono();
    }

    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
        boolean won = super.cancel(mayInterruptIfRunning);
        if (won) {
            cancelled.tryEmitEmpty();
        }
        return won;
    }
}
