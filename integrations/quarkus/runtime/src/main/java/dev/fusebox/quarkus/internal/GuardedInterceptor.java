package dev.fusebox.quarkus.internal;

import dev.fusebox.Fusebox;
import dev.fusebox.Guard;
import dev.fusebox.Guarded;
import dev.fusebox.spi.AttemptContext;
import dev.fusebox.spi.GuardedMethod;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import jakarta.annotation.Priority;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InvocationContext;
import jakarta.transaction.TransactionManager;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Inside Quarkus's cache, at 2, and its security checks, at 150, and outside a transaction, at 200, so that each attempt has its
 * own. Its binding is added by the build.
 */
@Interceptor
@Priority(Interceptor.Priority.PLATFORM_BEFORE + 180)
public class GuardedInterceptor {
    /** How the name of a REST client's generated class ends. */
    public static final String CLIENT_SUFFIX = "$$CDIWrapper";

    private record Prepared(
            GuardedMethod method,
            Guard guard,
            boolean isolated,
            boolean cached,
            @Nullable ClientMethod request) {}

    private final Map<Method, Prepared> prepared = new ConcurrentHashMap<>();
    private final Fusebox fusebox;
    private final @Nullable CallersTransaction transaction;

    @Inject
    GuardedInterceptor(Fusebox fusebox, Instance<TransactionManager> transactions) {
        this.fusebox = fusebox;
        this.transaction = transactions.isResolvable() ? new CallersTransaction(transactions.get()) : null;
    }

    static GuardedMethod describe(Class<?> type, Method method) {
        return GuardedMethod.of(
                type, method, method.getAnnotation(Guarded.class), Uni.class.getName(), Multi.class.getName());
    }

    @AroundInvoke
    @Nullable
    Object guard(InvocationContext invocation) {
        Prepared call = prepared.computeIfAbsent(invocation.getMethod(), this::prepare);
        ClientMethod request = call.request();
        Supplier<Attempts> attempts = request == null
                ? () -> attempt -> proceed(invocation, attempt)
                : () -> new ClientAttempts(invocation, request, true, call.guard());
        return new Calls(call.guard(), call.isolated(), attempts, fallback(call, invocation))
                .run(invocation.getMethod());
    }

    private @Nullable Object proceed(InvocationContext invocation, AttemptContext attempt) throws Exception {
        try {
            return invocation.proceed();
        } catch (Exception thrown) {
            if (transaction != null && transaction.isSpoiltBy(thrown, invocation)) {
                attempt.forbidRetry();
            }
            throw thrown;
        }
    }

    private static @Nullable MethodFallback fallback(Prepared call, InvocationContext invocation) {
        Function<Exception, @Nullable Object> invoke =
                call.method().fallback(invocation.getTarget(), invocation.getParameters());
        if (invoke == null) {
            return null;
        }
        MethodFallback fallback = new MethodFallback(call.method()::hasFallbackFor, invoke);
        return call.cached() ? UncachedFallbackInterceptor.defer(call.method(), fallback) : fallback;
    }

    private Prepared prepare(Method method) {
        GuardedMethod guarded = describe(method.getDeclaringClass(), method);
        Guarded annotation = method.getAnnotation(Guarded.class);
        ClientMethod request = method.getDeclaringClass().getName().endsWith(CLIENT_SUFFIX)
                ? ClientMethod.of(method).orElse(null)
                : null;
        boolean blocks = method.getReturnType() != Uni.class && !Calls.isStage(method.getReturnType());
        Guard guard = Statuses.judgedBy(guarded.configure(fusebox.guard(guarded.endpoint())));
        if (request != null) {
            guard = ClientAttempts.failingDrills(guard, request);
        }
        boolean hedgedElsewhere = annotation.hedged() && blocks;
        return new Prepared(
                guarded,
                hedgedElsewhere ? guard.isolated() : guard,
                annotation.isolated() || hedgedElsewhere,
                UncachedFallbackInterceptor.isCached(method),
                request);
    }
}
