package dev.fusebox.internal.engine;

import dev.fusebox.Call;
import dev.fusebox.CircuitState;
import dev.fusebox.Guard;
import dev.fusebox.Permit;
import dev.fusebox.Verdict;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An endpoint together with what code has said about its calls. */
record GuardView(Endpoint endpoint, CallOptions options) implements Guard {

    @Override
    public <T extends @Nullable Object, X extends Exception> T call(Call<T, X> call) throws X {
        return Delivery.<T, X>deliver(endpoint, run(call), null);
    }

    @Override
    public <T extends @Nullable Object, X extends Exception> T call(
            Call<T, X> call, Function<? super Exception, ? extends T> fallback) throws X {
        Objects.requireNonNull(fallback, "fallback");
        return Delivery.<T, X>deliver(endpoint, run(call), fallback);
    }

    @Override
    public <T extends @Nullable Object> CompletableFuture<T> callAsync(Supplier<? extends CompletionStage<T>> call) {
        return start(call, null);
    }

    @Override
    public <T extends @Nullable Object> CompletableFuture<T> callAsync(
            Supplier<? extends CompletionStage<T>> call, Function<? super Exception, ? extends T> fallback) {
        return start(call, Objects.requireNonNull(fallback, "fallback"));
    }

    @Override
    public Permit acquire() {
        return ManualPermit.acquire(endpoint);
    }

    @Override
    public Guard idempotent() {
        return new GuardView(endpoint, options.asIdempotent());
    }

    @Override
    public Guard isolated() {
        return new GuardView(endpoint, options.asIsolated());
    }

    @Override
    public Guard uninterruptible() {
        return new GuardView(endpoint, options.asUninterruptible());
    }

    @Override
    public <R> Guard onResult(Class<R> type, Function<? super R, Verdict> judge) {
        return new GuardView(
                endpoint, options.judgedBy(options.results().overruledBy(type, judge), options.exceptions()));
    }

    @Override
    public <E extends Exception> Guard onException(Class<E> type, Function<? super E, Verdict> judge) {
        return new GuardView(
                endpoint,
                options.judgedBy(options.results(), options.exceptions().overruledBy(type, judge)));
    }

    @Override
    public CircuitState state() {
        return endpoint.status().state();
    }

    @Override
    public String toString() {
        return "Guard of " + endpoint.name();
    }

    private @Nullable Object run(Call<?, ?> call) {
        Objects.requireNonNull(call, "call");
        if (options.isolated()) {
            return new AsyncCall(endpoint, options, () -> IsolatedWork.start(endpoint.environment, call)).runAndWait();
        }
        return BlockingCall.run(endpoint, options, call);
    }

    private <T extends @Nullable Object> CompletableFuture<T> start(
            Supplier<? extends CompletionStage<T>> call, @Nullable Function<? super Exception, ? extends T> fallback) {
        Objects.requireNonNull(call, "call");
        Supplier<? extends CompletionStage<?>> work =
                options.isolated() ? () -> IsolatedWork.startAndAwait(endpoint.environment, call) : call;
        return new AsyncCall(endpoint, options, work).run(fallback);
    }
}
