package dev.fusebox.quarkus.internal;

import dev.fusebox.Guard;
import dev.fusebox.spi.AttemptContext;
import dev.fusebox.spi.GuardedMethod;
import io.smallrye.mutiny.Context;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** One call of a method that returns a stage, a Uni or a Multi. Its attempts, fallback and result come in the caller's context. */
@SuppressWarnings("FutureReturnValueIgnored") // The callbacks pass every outcome on.
final class AsyncMethodCall {
    private static final String NULL = "The method returned null in place of a Uni, a Multi or a stage";

    private final CallersContext caller = CallersContext.capture();
    private final CallersContext placeOfAttempts;
    private final Attempts attempts;
    private final Context subscribers;

    AsyncMethodCall(Attempts attempts, boolean isolated, Context subscribers) {
        this.placeOfAttempts = isolated ? caller.anywhere() : caller;
        this.attempts = attempts;
        this.subscribers = subscribers;
    }

    CompletableFuture<@Nullable Object> start(Guard guard, @Nullable MethodFallback fallback) {
        CompletableFuture<@Nullable Object> call = GuardedMethod.runAsync(
                guard, this::attempt, fallback == null ? null : cause -> fallBack(fallback, cause));
        ForwardingFuture result = new ForwardingFuture().follow(call, caller::execute);
        // A caller that ends it in another way, as by orTimeout, wants no more retries and no fallback.
        result.whenComplete((value, thrown) -> {
            if (!result.isCancelled()) {
                call.complete(null);
            }
        });
        return result;
    }

    private CompletionStage<?> attempt(AttemptContext attempt) {
        if (placeOfAttempts.allowsThisThread()) {
            return (CompletionStage<?>) Objects.requireNonNull(placeOfAttempts.dispatch(() -> make(attempt)));
        }
        ForwardingFuture onEventLoop = new ForwardingFuture();
        CompletionStage<?> made = attempt.attach(onEventLoop).thenCompose(arrived -> attempt.attach(make(attempt)));
        placeOfAttempts.execute(() -> onEventLoop.complete(true));
        return made;
    }

    private CompletionStage<?> make(AttemptContext attempt) {
        AttemptScope scope = new AttemptScope(attempt);
        return (CompletionStage<?>) Objects.requireNonNull(scope.run(() -> subscribe(attempts.make(attempt), scope)));
    }

    private CompletionStage<?> subscribe(@Nullable Object returned, AttemptScope scope) {
        if (returned instanceof Uni<?> uni) {
            UniAttempt stage = new UniAttempt(scope, placeOfAttempts, subscribers);
            uni.subscribe().withSubscriber(stage);
            return stage;
        }
        if (returned instanceof Attempts.RespondingMulti responding) {
            MultiAttempt stage = subscribe(responding.items(), scope);
            responding.responded().thenRun(stage::responded);
            return stage;
        }
        return returned instanceof Multi<?> multi
                ? subscribe(multi, scope)
                : (CompletionStage<?>) Objects.requireNonNull(returned, NULL);
    }

    private MultiAttempt subscribe(Multi<?> multi, AttemptScope scope) {
        MultiAttempt stage = new MultiAttempt(scope, placeOfAttempts, subscribers);
        multi.subscribe(stage);
        return stage;
    }

    private CompletionStage<?> fallBack(MethodFallback fallback, Exception cause) {
        if (!fallback.takes().test(cause)) {
            // It throws, and must do so on this thread for the guard to see that it has declined.
            return stageOf(fallback.invoke().apply(cause));
        }
        ForwardingFuture result = new ForwardingFuture();
        caller.execute(() -> {
            try {
                if (!result.isDone()) {
                    result.follow(stageOf(fallback.invoke().apply(cause)), Runnable::run);
                }
            } catch (Throwable thrown) {
                result.completeExceptionally(thrown);
            }
        });
        return result;
    }

    private CompletionStage<?> stageOf(@Nullable Object returned) {
        if (returned instanceof Uni<?> uni) {
            return uni.subscribeAsCompletionStage(subscribers);
        }
        return returned instanceof Multi<?>
                ? CompletableFuture.completedFuture(returned)
                : (CompletionStage<?>) Objects.requireNonNull(returned, NULL);
    }
}
