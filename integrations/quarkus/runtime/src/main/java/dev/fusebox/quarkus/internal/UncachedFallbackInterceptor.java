package dev.fusebox.quarkus.internal;

import dev.fusebox.spi.GuardedMethod;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import jakarta.annotation.Priority;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InvocationContext;
import java.lang.reflect.Method;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Calls the fallback of a cached method outside the cache, which would otherwise serve its value long after the dependency has
 * recovered. The guard, inside the cache, only throws to say that the fallback is due. Its binding is added by the build.
 */
@Interceptor
@Priority(Interceptor.Priority.PLATFORM_BEFORE - 1)
public class UncachedFallbackInterceptor {
    private static final String CACHE_RESULT = "io.quarkus.cache.CacheResult";

    /**
     * Every caller that was waiting for the key gets it, and calls the fallback with its own arguments. Caffeine logs a warning
     * for a load that fails, but not for one that is cancelled.
     */
    private static final class FallbackDue extends CancellationException {
        private static final long serialVersionUID = 1;

        private final transient GuardedMethod method;
        private final Exception failure;

        FallbackDue(GuardedMethod method, Exception failure) {
            this.method = method;
            this.failure = failure;
        }

        @Nullable
        Object answer(InvocationContext invocation) {
            return Objects.requireNonNull(method.fallback(invocation.getTarget(), invocation.getParameters()))
                    .apply(failure);
        }
    }

    static boolean isCached(Method method) {
        return method.getReturnType() != Multi.class
                && Stream.of(method.getAnnotations())
                        .anyMatch(annotation ->
                                annotation.annotationType().getName().equals(CACHE_RESULT));
    }

    static MethodFallback defer(GuardedMethod method, MethodFallback fallback) {
        return new MethodFallback(fallback.takes(), failure -> {
            if (fallback.takes().test(failure)) {
                throw new FallbackDue(method, failure);
            }
            return fallback.invoke().apply(failure);
        });
    }

    @AroundInvoke
    @SuppressWarnings("unchecked") // A fallback returns what its method does.
    @Nullable
    Object fallBack(InvocationContext invocation) throws Exception {
        Object returned;
        try {
            returned = invocation.proceed();
        } catch (FallbackDue due) {
            return due.answer(invocation);
        }
        Class<?> type = invocation.getMethod().getReturnType();
        if ((type != Uni.class && !Calls.isStage(type)) || !isCached(invocation.getMethod())) {
            return returned;
        }
        if (returned instanceof Uni<?> uni) {
            return ((Uni<Object>) uni).onFailure(FallbackDue.class).recoverWithUni(due ->
                    (Uni<Object>) due.answer(invocation));
        }
        CompletionStage<Object> stage = (CompletionStage<Object>) returned;
        return stage.exceptionallyCompose(thrown -> ForwardingFuture.unwrap(thrown) instanceof FallbackDue due
                ? (CompletionStage<Object>) due.answer(invocation)
                : stage);
    }
}
