package dev.fusebox.spring;

import dev.fusebox.Fusebox;
import dev.fusebox.Guard;
import dev.fusebox.Guarded;
import dev.fusebox.spi.AdapterGuard;
import dev.fusebox.spi.GuardedMethod;
import java.lang.reflect.Method;
import java.util.Objects;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.ProxyMethodInvocation;
import org.springframework.aop.interceptor.ExposeInvocationInterceptor;
import reactor.core.scheduler.Schedulers;

/** Makes the calls of one guarded method, in the way that its return type needs. Immutable. */
final class MethodGuard {
    enum Returns {
        VALUE,
        STAGE,
        MONO,
        FLUX
    }

    private final GuardedMethod method;
    private final Guard guard;
    private final Returns returns;
    private final boolean isolated;
    private final boolean shielded;

    MethodGuard(Fusebox fusebox, Class<?> type, Method target) {
        Guarded annotation = Objects.requireNonNull(GuardedMethods.annotationOf(target));
        method = GuardedMethods.describe(type, target, annotation);
        guard = StatusExceptions.judgedBy(method.configure(fusebox.guard(method.endpoint())));
        isolated = annotation.isolated();
        shielded = CallerTransaction.isShieldedFrom(target, type);
        returns = switch (target.getReturnType().getName()) {
            case GuardedMethods.MONO -> Returns.MONO;
            case GuardedMethods.FLUX -> Returns.FLUX;
            default -> CompletionStage.class.isAssignableFrom(target.getReturnType()) ? Returns.STAGE : Returns.VALUE;
        };
    }

    Returns returns() {
        return returns;
    }

    boolean hasFallbackFor(Exception failure) {
        return method.hasFallbackFor(failure);
    }

    @Nullable
    Function<Exception, @Nullable Object> fallback(MethodInvocation invocation) {
        Function<Exception, @Nullable Object> fallback =
                method.fallback(Objects.requireNonNull(invocation.getThis()), invocation.getArguments());
        if (fallback == null) {
            return null;
        }
        return failure -> {
            CallerTransaction.beforeFallback(failure);
            return fallback.apply(failure);
        };
    }

    @Nullable
    Object call(MethodInvocation invocation, @Nullable Function<Exception, @Nullable Object> fallback) {
        // An invocation remembers how far it has got, and aspects look for theirs on the thread that they run on.
        GuardedMethod.Invocation attempt = () ->
                ExposeInvocationInterceptor.INSTANCE.invoke(((ProxyMethodInvocation) invocation).invocableClone());
        return switch (returns) {
            case MONO -> ReactiveMethods.mono(guard, attempt, fallback);
            case FLUX -> ReactiveMethods.flux(guard, isolated, attempt, fallback);
            case STAGE -> method.call(guard, attempt, fallback);
            case VALUE -> block(attempt, fallback);
        };
    }

    private @Nullable Object block(
            GuardedMethod.Invocation attempt, @Nullable Function<Exception, @Nullable Object> fallback) {
        // A backoff or a queue on an event loop would stall every other connection that it serves.
        boolean onEventLoop = Libraries.REACTOR && Schedulers.isInNonBlockingThread();
        Guard view = onEventLoop ? AdapterGuard.of(guard).withoutWaiting() : guard;
        return CallerTransaction.isOpen()
                ? CallerTransaction.call(view, attempt, shielded, fallback)
                : method.call(view, attempt, fallback);
    }
}
