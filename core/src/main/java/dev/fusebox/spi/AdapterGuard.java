package dev.fusebox.spi;

import dev.fusebox.Guard;
import dev.fusebox.InjectedFailureException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A guard as an adapter sees it, with calls that are told of their attempt. Fusebox may add methods. */
public interface AdapterGuard {
    /** One blocking attempt. */
    @FunctionalInterface
    interface Work<T extends @Nullable Object, X extends Exception> {
        T call(AttemptContext attempt) throws X, InterruptedException;
    }

    /** Keeps the guard's views, such as {@link Guard#idempotent}. The guard must be one that Fusebox made. */
    static AdapterGuard of(Guard guard) {
        if (guard instanceof AdapterGuard adapted) {
            return adapted;
        }
        throw new IllegalArgumentException("Not a guard that Fusebox made: " + guard);
    }

    /** The policy at this moment. Overrides are no part of it. */
    EffectivePolicy policy();

    /** A view whose attempts have this timeout for as long as no policy gives them one. */
    Guard withDefaultTimeout(Duration perAttempt);

    /** A view whose calls are neither queued nor retried, for a blocking call on a thread that must not sleep. */
    Guard withoutWaiting();

    /**
     * A view for blocking calls on a connection that an earlier call took from a pool. Others may be waiting for that
     * connection, so the rate limit and the bulkhead neither delay nor reject these calls, though a running one takes up a
     * permit. An interrupt could close the connection, so a timeout only runs the {@linkplain AttemptContext#onCancel actions}.
     */
    Guard onHeldConnection();

    /** A view in which a drill's failure is thrown as this, which should be what the client gives for a broken connection. */
    Guard failingDrillsWith(Function<InjectedFailureException, ? extends Exception> brokenConnection);

    /** Whether the view is {@linkplain Guard#hedged hedged}, and a policy hedges at this moment. */
    boolean isHedging();

    /** Whether a propagator {@linkplain ContextPropagator#pinsToThread pins} the current thread, as an open transaction does. */
    boolean callerIsPinned();

    /**
     * The view for one {@link #run} that starts now, on this thread. While a propagator {@linkplain
     * ContextPropagator#pinsToThread pins the caller}, it stays on this thread, as {@link Guard#call} does.
     */
    AdapterGuard forBlockingCall();

    /** As {@link #forBlockingCall}, for {@link #runAsync}. A pinned call is neither queued nor retried. */
    AdapterGuard forAsyncCall();

    /** Whether the judges and the policy call this a failure. It counts nothing, so it suits an error late in a stream. */
    boolean isFailure(Exception thrown);

    /**
     * Pauses the endpoint's rate limit in this instance, if it has one, for a dependency that has asked for that. The pause lasts at
     * most a minute, or the limit's {@code per} if that is longer.
     */
    void pauseRateLimit(Duration delay);

    /** As {@link DecoratedEndpoint#of}. */
    DecoratedEndpoint decorated();

    /** As {@link Guard#call}, but a hedged view leaves its thread only while it {@linkplain #isHedging is hedging}, and never that of a pinned caller. */
    <T extends @Nullable Object, X extends Exception> T run(
            Work<T, X> work, @Nullable Function<? super Exception, ? extends T> fallback) throws X;

    /** As {@link Guard#callAsync}. */
    <T extends @Nullable Object> CompletableFuture<T> runAsync(
            Function<? super AttemptContext, ? extends CompletionStage<T>> work,
            @Nullable Function<? super Exception, ? extends T> fallback);
}
