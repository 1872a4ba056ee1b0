package dev.fusebox;

import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A lasting handle on one endpoint, which runs calls under whatever policy applies at the time. Immutable and
 * thread-safe; all the guards of one endpoint share one state. Fusebox provides the only implementation, and may add
 * methods.
 *
 * <p>From the outside in, a call passes: fallback, total timeout, retry, hedge, breaker, rate limit, bulkhead, attempt timeout,
 * drill. With no policy it simply runs, and is still counted.
 */
public interface Guard {

    /**
     * Runs the call, and gives its last result or its own exception, unwrapped.
     *
     * <p>A timeout interrupts the call, and that interrupt never reaches later work. A call that succeeds all the same
     * returns its result, though the breaker has counted the timeout.
     *
     * @throws CallRejectedException if the call was not made
     * @throws CallTimeoutException if the call failed after its timeout
     * @throws CancellationException if something else interrupted the thread, whose flag is then set
     */
    <T extends @Nullable Object, X extends Exception> T call(Call<T, X> call) throws X;

    /**
     * As {@link #call(Call)}, but a rejection or the final failure goes to the fallback. An ignored exception, an {@link
     * Error}, an interrupt and a cancellation by the caller do not.
     */
    <T extends @Nullable Object, X extends Exception> T call(
            Call<T, X> call, Function<? super Exception, ? extends T> fallback) throws X;

    /**
     * Starts the call, and never blocks or throws: a rejection fails the future. A timeout, or cancelling the future, frees
     * the caller. It cancels the running stage if that overrides {@code cancel}, or has one listener of its maker's. Any
     * other stage keeps its place in the bulkhead until it completes. Retries, and what follows a timeout or a queue, run
     * on a thread of the agent's.
     */
    <T extends @Nullable Object> CompletableFuture<T> callAsync(Supplier<? extends CompletionStage<T>> call);

    /** As {@link #callAsync(Supplier)}, with a fallback as in {@link #call(Call, Function)}. */
    <T extends @Nullable Object> CompletableFuture<T> callAsync(
            Supplier<? extends CompletionStage<T>> call, Function<? super Exception, ? extends T> fallback);

    /**
     * Admits one attempt to be made by hand, waiting in the bulkhead's queue if the policy has one. There is no retry.
     *
     * @throws CallRejectedException if the attempt must not be made
     * @throws InjectedFailureException if a drill has failed it
     */
    Permit acquire();

    /** A view whose calls are safe to repeat. No other call is ever retried, whatever the policy says. */
    Guard idempotent();

    /**
     * A view whose calls run on another thread, so that a timeout frees the caller even from a call that ignores
     * interrupts. The bulkhead limits those threads; with none, the limit is 64. Context follows the call.
     * Inside a transaction, the call stays on its caller's thread.
     */
    Guard isolated();

    /**
     * A view whose calls are safe to run twice at once, so that a policy's {@code hedge} may give a slow one a second attempt. The
     * first success wins, and the other attempt is cancelled and its result closed. It implies {@link #idempotent} and, for a blocking
     * call, {@link #isolated}. Inside a transaction there is no hedge.
     */
    Guard hedged();

    /** A view whose calls a timeout never interrupts or cancels. The breaker still counts the timeout. */
    Guard uninterruptible();

    /**
     * A view that judges results of this type, which are otherwise successes. Of several judges that fit, the last added
     * decides. A result that a retry or a fallback discards is closed if it is {@link AutoCloseable}.
     */
    <R> Guard onResult(Class<R> type, Function<? super R, Verdict> judge);

    /**
     * A view that judges exceptions of this type, which are otherwise failures. The last judge added that fits decides. It
     * sees through wrappers such as {@link java.util.concurrent.CompletionException}.
     */
    <E extends Exception> Guard onException(Class<E> type, Function<? super E, Verdict> judge);

    /** The breaker's state in this instance, overrides included. With no breaker and no override it is closed. */
    CircuitState state();

    String endpoint();

    /** While the endpoint is reported as part of {@code (overflow)}, the counts are those of all the overflow together. */
    Statistics statistics();
}
