package dev.fusebox.spi;

import dev.fusebox.Call;
import dev.fusebox.Guard;
import dev.fusebox.Guarded;
import dev.fusebox.internal.format.Texts;
import dev.fusebox.internal.method.Fallbacks;
import dev.fusebox.internal.method.MethodFuture;
import dev.fusebox.internal.method.Signatures;
import java.lang.reflect.Method;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A method with {@link Guarded} on it, checked, for a framework's interceptor. Immutable. */
public final class GuardedMethod {
    private static final Set<String> STAGES =
            Set.of(CompletionStage.class.getName(), CompletableFuture.class.getName());

    private static final Set<String> STREAMS = Set.of("Flux", "Multi");

    /** One attempt at the method's own body. */
    @FunctionalInterface
    public interface Invocation {
        @Nullable
        Object proceed() throws Throwable;
    }

    private final Method method;
    private final Guarded annotation;
    private final @Nullable Fallbacks fallbacks;

    private GuardedMethod(Method method, Guarded annotation, @Nullable Fallbacks fallbacks) {
        this.method = method;
        this.annotation = annotation;
        this.fallbacks = fallbacks;
    }

    /**
     * Checks the method of a bean of this type.
     *
     * @param reactiveTypes the names of the return types that the adapter guards itself, beside values and stages
     * @throws IllegalStateException naming the method, if it cannot be guarded
     */
    public static GuardedMethod of(Class<?> type, Method method, Guarded annotation, String... reactiveTypes) {
        try {
            Texts.NAME.read("its endpoint", annotation.value());
            Signatures.check(
                    method,
                    Stream.concat(STAGES.stream(), Stream.of(reactiveTypes)).collect(Collectors.toSet()));
            if (annotation.hedged() && STREAMS.contains(method.getReturnType().getSimpleName())) {
                throw new IllegalArgumentException(
                        "a stream cannot be hedged, since its caller would get parts of both attempts");
            }
            String name = annotation.fallback();
            return new GuardedMethod(method, annotation, name.isEmpty() ? null : Fallbacks.find(type, method, name));
        } catch (IllegalArgumentException e) {
            throw refusal(method, String.valueOf(e.getMessage()));
        }
    }

    /** For an adapter's own reasons. */
    public static IllegalStateException refusal(Method method, String reason) {
        return new IllegalStateException("@Guarded cannot guard "
                + method.getDeclaringClass().getName() + "." + method.getName() + ": " + reason);
    }

    public String endpoint() {
        return annotation.value();
    }

    /** Adds the annotation's views to its endpoint's guard. */
    public Guard configure(Guard guard) {
        Guard repeatable = annotation.idempotent() ? guard.idempotent() : guard;
        Guard hedged = annotation.hedged() ? repeatable.hedged() : repeatable;
        Guard placed = annotation.isolated() ? hedged.isolated() : hedged;
        return annotation.uninterruptible() ? placed.uninterruptible() : placed;
    }

    /**
     * Null if there is none. The function gives what the closest fallback method returns, and throws whatever it throws. If
     * none takes the exception, it throws, and the guard that called it ends the call as if it had no fallback.
     */
    public @Nullable Function<Exception, @Nullable Object> fallback(Object bean, @Nullable Object[] arguments) {
        Fallbacks found = fallbacks;
        return found == null ? null : cause -> unchecked(() -> found.invoke(bean, arguments, cause));
    }

    /** Whether one of its fallback methods takes this exception. */
    public boolean hasFallbackFor(Exception failure) {
        return fallbacks != null && fallbacks.take(failure);
    }

    private boolean returnsStage() {
        return STAGES.contains(method.getReturnType().getName());
    }

    /** Makes the call, for a method that returns a plain value or a stage. It throws what the method throws. */
    @SuppressWarnings({"NullAway", "FutureReturnValueIgnored"
    }) // The result may be null, or a future for the method's caller.
    public @Nullable Object call(
            Guard guard, Invocation invocation, @Nullable Function<Exception, @Nullable Object> orElse) {
        if (!returnsStage()) {
            Call<@Nullable Object, RuntimeException> work = () -> unchecked(invocation);
            return orElse == null ? guard.call(work) : guard.call(work, orElse);
        }
        return callAsync(
                guard, () -> stage(unchecked(invocation)), orElse == null ? null : cause -> stage(orElse.apply(cause)));
    }

    /** As {@link Guard#callAsync}, with a fallback that gives a stage too. Cancelling the result cancels whichever is running. */
    public static CompletableFuture<@Nullable Object> callAsync(
            Guard guard, Supplier<CompletionStage<?>> work, @Nullable Function<Exception, CompletionStage<?>> orElse) {
        return runAsync(guard, attempt -> work.get(), orElse);
    }

    /** As {@link #callAsync}, for work that is told of its attempt. */
    public static CompletableFuture<@Nullable Object> runAsync(
            Guard guard,
            Function<AttemptContext, CompletionStage<?>> work,
            @Nullable Function<Exception, CompletionStage<?>> orElse) {
        @SuppressWarnings("unchecked")
        Function<AttemptContext, CompletionStage<@Nullable Object>> attempt =
                context -> (CompletionStage<@Nullable Object>) work.apply(context);
        return MethodFuture.of(AdapterGuard.of(guard)
                .forAsyncCall()
                .runAsync(attempt, orElse == null ? null : cause -> new MethodFuture.Substitute(orElse.apply(cause))));
    }

    /** Runs it, and throws even a checked exception as it is. */
    @SuppressWarnings("unchecked")
    public static <X extends Throwable> @Nullable Object unchecked(Invocation invocation) throws X {
        try {
            return invocation.proceed();
        } catch (Throwable thrown) {
            throw (X) thrown;
        }
    }

    private static CompletionStage<?> stage(@Nullable Object returned) {
        return (CompletionStage<?>) Objects.requireNonNull(returned, "The method returned null in place of a stage");
    }
}
