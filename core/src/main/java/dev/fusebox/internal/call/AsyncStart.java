package dev.fusebox.internal.call;

import dev.fusebox.internal.attempt.Admission;
import dev.fusebox.internal.attempt.Attempt;
import dev.fusebox.internal.attempt.AttemptHandle;
import dev.fusebox.internal.attempt.CallNesting;
import dev.fusebox.internal.attempt.CallOptions;
import dev.fusebox.internal.attempt.CompletionStages;
import dev.fusebox.internal.attempt.Outcome;
import dev.fusebox.internal.context.CapturedContext;
import dev.fusebox.internal.endpoint.Endpoint;
import dev.fusebox.internal.observe.CallEvents;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Starts an asynchronous call. A first attempt that no timer, hedge or drill can reach is started here, before there is an {@link AsyncCall}.
 * If its stage has succeeded already, as one from a cache has, the call ends without one. The same holds for a {@link PendingCall} that succeeds.
 */
final class AsyncStart {
    private AsyncStart() {}

    @SuppressWarnings({"unchecked", "NullAway"}) // An outcome that is no failure is the call's own T.
    static <T extends @Nullable Object> CompletableFuture<T> run(
            Endpoint endpoint,
            CallOptions options,
            CapturedContext context,
            Function<? super AttemptHandle, ? extends CompletionStage<?>> work,
            @Nullable Function<? super Exception, ? extends T> fallback) {
        long started = endpoint.environment.nanos();
        CallEvents events = CallEvents.capture(endpoint);
        Admission admission = AsyncCall.request(endpoint, options, started);
        if (!(admission instanceof Attempt attempt)
                || attempt.hasTimeout()
                || attempt.isTrial()
                || options.hedged()
                || attempt.pipeline().drill != null) {
            return new AsyncCall(endpoint, options, context, work, started, events).run(admission, fallback);
        }
        AttemptHandle handle = attempt.newDetachedHandle(CallNesting.running());
        long mark = CallNesting.mark();
        CompletionStage<?> stage = AsyncAttempt.startWork(handle, work);
        CompletableFuture<?> plain = CompletionStages.asPlain(stage);
        if (plain != null && !plain.isDone()) {
            return new PendingCall(options, context, work, events, attempt, handle, mark).await(plain, fallback);
        }
        if (plain == null || !AsyncAttempt.hasSucceeded(plain) || handle.hasRemarks()) {
            attempt.attach(handle);
            return new AsyncCall(endpoint, options, context, work, started, events)
                    .runFrom(attempt, handle, mark, stage, fallback);
        }
        Object outcome = finish(attempt, plain.join());
        if (outcome instanceof Outcome other) {
            return new AsyncCall(endpoint, options, context, work, started, events).runAfter(handle, other, fallback);
        }
        return CompletableFuture.completedFuture((T) outcome);
    }

    /** Ends an attempt that has a result. It never throws: the caller hears of that through the outcome. */
    static @Nullable Object finish(Attempt attempt, @Nullable Object result) {
        try {
            return attempt.finish(result, null);
        } catch (RuntimeException | Error e) {
            return Outcome.ignored(e, null);
        }
    }
}
