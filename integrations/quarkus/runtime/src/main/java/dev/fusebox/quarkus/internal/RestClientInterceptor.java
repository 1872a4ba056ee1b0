package dev.fusebox.quarkus.internal;

import dev.fusebox.Fusebox;
import dev.fusebox.Guard;
import dev.fusebox.Guarded;
import dev.fusebox.quarkus.RestClientNaming;
import dev.fusebox.spi.HttpCalls;
import io.quarkus.restclient.config.RestClientsConfig;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import jakarta.annotation.Priority;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InvocationContext;
import java.lang.reflect.Method;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Puts each request of an injected REST client under the policy of {@code host:port/METHOD template}, if that is switched on.
 * Of a request that it does not guard, it still notes the status, for a guarded method that has made it.
 */
@Interceptor
@GuardedClient
@Priority(Interceptor.Priority.PLATFORM_BEFORE + 190)
public class RestClientInterceptor {
    /** @param guard null if the method is not guarded, or each call may give its own address */
    private record Prepared(ClientMethod method, @Nullable Guard guard) {}

    private final Map<Method, Optional<Prepared>> prepared = new ConcurrentHashMap<>();
    private final Fusebox fusebox;
    private final FuseboxConfig config;
    private final RestClientsConfig clients;
    private final Instance<RestClientNaming> naming;

    @Inject
    RestClientInterceptor(
            Fusebox fusebox, FuseboxConfig config, RestClientsConfig clients, Instance<RestClientNaming> naming) {
        this.fusebox = fusebox;
        this.config = config;
        this.clients = clients;
        this.naming = naming;
    }

    @AroundInvoke
    @Nullable
    Object guard(InvocationContext invocation) throws Exception {
        Prepared call =
                prepared.computeIfAbsent(invocation.getMethod(), this::prepare).orElse(null);
        if (call == null) {
            return invocation.proceed();
        }
        int url = call.method().urlParameter();
        Object address = url < 0 ? null : invocation.getParameters()[url];
        Guard guard = url < 0 ? call.guard() : guardAt(call.method(), address);
        if (guard == null) {
            return unguarded(invocation);
        }
        return new Calls(guard, false, () -> new ClientAttempts(invocation, call.method(), false, guard), null)
                .run(invocation.getMethod());
    }

    private static @Nullable Object unguarded(InvocationContext invocation) throws Exception {
        if (AttemptScope.current() == null || invocation.getMethod().getReturnType() == Multi.class) {
            return invocation.proceed();
        }
        return invocation.getMethod().getReturnType() == Uni.class
                ? ClientReturns.observe((Uni<?>) invocation.proceed(), ClientExchange::unguarded)
                : ClientReturns.observe(invocation, ClientExchange.unguarded());
    }

    /** A method with an annotation of its own is left to that. */
    private Optional<Prepared> prepare(Method intercepted) {
        return intercepted.isAnnotationPresent(Guarded.class)
                ? Optional.empty()
                : ClientMethod.of(intercepted)
                        .map(method -> new Prepared(method, method.urlParameter() < 0 ? guardAt(method, null) : null));
    }

    /** Whether a request may be repeated is known only once its filters have run, so each attempt may forbid it. */
    private @Nullable Guard guardAt(ClientMethod method, @Nullable Object address) {
        String name = config.httpEnabled() ? name(method, address) : null;
        if (name == null) {
            return null;
        }
        Guard guard = ClientAttempts.failingDrills(Statuses.judgedBy(fusebox.guard(name)), method);
        return method.mayBeHedged() ? guard.hedged() : guard.idempotent();
    }

    private @Nullable String name(ClientMethod method, @Nullable Object address) {
        RestClientsConfig.RestClientConfig own = clients.getClient(method.client());
        String byDefault = Optional.ofNullable(address)
                        .map(Object::toString)
                        .or(own::uri)
                        .or(own::url)
                        .map(base -> HttpCalls.endpointAt(URI.create(base), method.httpMethod(), null))
                        .orElseGet(() -> HttpCalls.endpoint(method.client().getSimpleName(), method.httpMethod(), null))
                + (method.template().equals("/") ? "" : " " + method.template());
        return naming.isResolvable() ? naming.get().name(method.declared(), byDefault) : byDefault;
    }
}
