package dev.fusebox.spring;

import dev.fusebox.spi.GuardedMethod;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Carries a guard's call for the fallback out through the cache, as a failure, so that the cache keeps nothing. */
final class FallbackDue extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final Exception failure;

    FallbackDue(Exception failure) {
        super("The fallback is due after " + failure, failure, false, false);
        this.failure = failure;
    }

    /** Makes the call, and outside the cache runs the fallback if it is due. */
    @SuppressWarnings("FutureReturnValueIgnored") // The future is the method's result.
    static @Nullable Object handle(
            MethodGuard.Returns returns,
            GuardedMethod.Invocation cached,
            Function<Exception, @Nullable Object> fallback) {
        Object result;
        try {
            result = GuardedMethod.unchecked(cached);
        } catch (FallbackDue due) {
            return fallback.apply(due.failure);
        }
        return switch (returns) {
            case VALUE -> result;
            case STAGE -> stage(result).exceptionallyCompose(thrown -> recover(thrown, fallback));
            case MONO -> ReactiveMethods.resumeMono(result, fallback);
            case FLUX -> ReactiveMethods.resumeFlux(result, fallback);
        };
    }

    Exception failure() {
        return failure;
    }

    private static CompletionStage<Object> recover(Throwable thrown, Function<Exception, @Nullable Object> fallback) {
        Throwable cause = thrown instanceof CompletionException ? thrown.getCause() : thrown;
        return cause instanceof FallbackDue due
                ? stage(fallback.apply(due.failure))
                : CompletableFuture.failedFuture(thrown);
    }

    @SuppressWarnings("unchecked")
    private static CompletionStage<Object> stage(@Nullable Object returned) {
        return (CompletionStage<Object>)
                Objects.requireNonNull(returned, "The method returned null in place of a stage");
    }
}
