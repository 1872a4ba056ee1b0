package dev.fusebox.quarkus.internal;

import dev.fusebox.Guard;
import dev.fusebox.spi.AdapterGuard;
import io.quarkus.runtime.BlockingOperationNotAllowedException;
import io.smallrye.mutiny.Context;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import java.lang.reflect.Method;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs an intercepted method under a guard, whichever of a value, a stage, a Uni and a Multi it returns.
 *
 * @param attempts asked once for each call, which for a Uni or a Multi is each subscription
 */
@SuppressWarnings("FutureReturnValueIgnored") // The callbacks pass every outcome on.
record Calls(
        Guard guard,
        boolean isolated,
        Supplier<Attempts> attempts,
        @Nullable MethodFallback fallback) {

    static boolean isStage(Class<?> returned) {
        return returned == CompletionStage.class || returned == CompletableFuture.class;
    }

    @Nullable
    Object run(Method method) {
        Class<?> returned = method.getReturnType();
        if (returned == Uni.class) {
            return Uni.createFrom().context(context -> Uni.createFrom().completionStage(start(context)));
        }
        if (returned == Multi.class) {
            return Multi.createFrom().context(this::stream);
        }
        return isStage(returned) ? start(Context.empty()) : block(method);
    }

    @SuppressWarnings("NullAway") // A method may return null.
    private @Nullable Object block(Method method) {
        if (io.vertx.core.Context.isOnEventLoopThread()) {
            throw new BlockingOperationNotAllowedException(
                    method.getDeclaringClass().getName() + "." + method.getName()
                            + " is guarded, and a policy could make it wait, so it cannot be called on an event loop."
                            + " Return a Uni or a CompletionStage, or call it from a worker thread.");
        }
        CallersContext caller = CallersContext.capture();
        Attempts call = attempts.get();
        AdapterGuard.Work<@Nullable Object, RuntimeException> work =
                attempt -> caller.dispatch(() -> new AttemptScope(attempt).run(() -> call.make(attempt)));
        AdapterGuard placed = isolated ? AdapterGuard.of(guard).forBlockingCall() : AdapterGuard.of(guard);
        return placed.run(work, fallback == null ? null : fallback.invoke());
    }

    private CompletableFuture<@Nullable Object> start(Context context) {
        return new AsyncMethodCall(attempts.get(), isolated, context).start(guard, fallback);
    }

    @SuppressWarnings("unchecked") // An attempt gives a publisher, and so does a fallback.
    private Multi<Object> stream(Context context) {
        CompletableFuture<@Nullable Object> call = start(context);
        return Uni.createFrom()
                .completionStage(call)
                .onItem()
                .transformToMulti(items -> (Flow.Publisher<Object>) items)
                .onCancellation()
                .invoke(() -> call.thenAccept(ForwardingFuture::discard));
    }
}
