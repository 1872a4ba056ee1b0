package dev.fusebox.grpc;

import dev.fusebox.CallRejectedException;
import dev.fusebox.Fusebox;
import dev.fusebox.Guard;
import dev.fusebox.spi.AdapterGuard;
import dev.fusebox.spi.HttpCalls;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptor;
import io.grpc.Context;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Puts each call under the policy of {@code host:port/package.Service/Method}, with no port if it is 443. Thread-safe. A unary call is retried if its method
 * has an {@code idempotency_level}, or it has the option {@link #IDEMPOTENT}, and hedged if that level is
 * {@code NO_SIDE_EFFECTS}. A stream is guarded until its first response, and
 * never retried.
 *
 * <p>A rejection ends the call with {@code UNAVAILABLE}, or {@code RESOURCE_EXHAUSTED} for a full bulkhead or a rate limit, and a
 * timeout with {@code DEADLINE_EXCEEDED}. A rejection's status has the {@link CallRejectedException} as its cause.
 */
public final class FuseboxClientInterceptor implements ClientInterceptor {
    /** Marks a stub's unary calls as safe to repeat. */
    public static final CallOptions.Key<Boolean> IDEMPOTENT =
            CallOptions.Key.createWithDefault("fusebox-idempotent", false);

    private final Fusebox fusebox;
    /** From the channel's authority, and the method. */
    private final BiFunction<String, MethodDescriptor<?, ?>, @Nullable String> naming;

    private FuseboxClientInterceptor(
            Fusebox fusebox, BiFunction<String, MethodDescriptor<?, ?>, @Nullable String> naming) {
        this.fusebox = Objects.requireNonNull(fusebox, "fusebox");
        this.naming = naming;
    }

    public static FuseboxClientInterceptor of(Fusebox fusebox) {
        return new FuseboxClientInterceptor(
                fusebox,
                (authority, method) ->
                        HttpCalls.endpoint(authority.replaceFirst(":443$", ""), method.getFullMethodName(), null));
    }

    /** A copy that names endpoints this way, from the channel's host and the method. A call that is named null is not guarded. */
    public FuseboxClientInterceptor naming(BiFunction<String, MethodDescriptor<?, ?>, @Nullable String> names) {
        Objects.requireNonNull(names, "naming");
        return new FuseboxClientInterceptor(
                fusebox, (authority, method) -> names.apply(authority.replaceFirst(":\\d+$", ""), method));
    }

    @Override
    public <Q, R> ClientCall<Q, R> interceptCall(MethodDescriptor<Q, R> method, CallOptions options, Channel next) {
        String endpoint = naming.apply(next.authority(), method);
        if (endpoint == null) {
            return next.newCall(method, options);
        }
        Guard guard = AdapterGuard.of(fusebox.guard(endpoint))
                .failingDrillsWith(injected -> Status.UNAVAILABLE
                        .withDescription(injected.getMessage())
                        .withCause(injected)
                        .asRuntimeException())
                .onResult(CloseStatus.class, CloseStatus::verdict);
        Dialer<Q, R> dialer = new Dialer<>(next, method, options, Context.current());
        if (method.getType() != MethodDescriptor.MethodType.UNARY) {
            return new StreamCall<>(AdapterGuard.of(guard), dialer);
        }
        boolean idempotent = method.isIdempotent() || method.isSafe() || options.getOption(IDEMPOTENT);
        return new UnaryCall<>(
                AdapterGuard.of(method.isSafe() ? guard.hedged() : idempotent ? guard.idempotent() : guard), dialer);
    }
}
