package dev.fusebox.internal.attempt;

import dev.fusebox.Verdict;
import dev.fusebox.internal.failure.Wrappers;
import dev.fusebox.internal.timeout.TimeoutStage;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What code has said about its calls. No policy can change it.
 *
 * @param mayQueue false for a call that must start at once, on its caller's thread
 * @param held true for a call on a connection that its caller holds already, which no limit stops and no timeout interrupts
 * @param defaultTimeout nanoseconds for each attempt, where the policy has no timeout
 */
public record CallOptions(
        boolean idempotent,
        boolean isolated,
        boolean uninterruptible,
        boolean mayQueue,
        boolean held,
        long defaultTimeout,
        Judge results,
        Judge exceptions) {
    public static final CallOptions PLAIN = new CallOptions(
            false,
            false,
            false,
            true,
            false,
            TimeoutStage.NO_LIMIT,
            value -> Verdict.SUCCESS,
            value -> Verdict.FAILURE);

    /** Gives the verdict on a result or an exception. */
    interface Judge {
        Verdict on(@Nullable Object value);
    }

    public CallOptions asIdempotent() {
        return new CallOptions(true, isolated, uninterruptible, mayQueue, held, defaultTimeout, results, exceptions);
    }

    public CallOptions asIsolated() {
        return new CallOptions(idempotent, true, uninterruptible, mayQueue, held, defaultTimeout, results, exceptions);
    }

    public CallOptions asUninterruptible() {
        return new CallOptions(idempotent, isolated, true, mayQueue, held, defaultTimeout, results, exceptions);
    }

    public CallOptions withDefaultTimeout(long nanos) {
        return new CallOptions(idempotent, isolated, uninterruptible, mayQueue, held, nanos, results, exceptions);
    }

    public CallOptions withoutWaiting() {
        return new CallOptions(false, isolated, uninterruptible, false, held, defaultTimeout, results, exceptions);
    }

    public CallOptions onHeldConnection() {
        return new CallOptions(idempotent, false, uninterruptible, mayQueue, true, defaultTimeout, results, exceptions);
    }

    public CallOptions blockingOnCallersThread() {
        return new CallOptions(idempotent, false, uninterruptible, mayQueue, held, defaultTimeout, results, exceptions);
    }

    /** An attempt after a queue or a backoff would start on another thread. */
    public CallOptions asyncOnCallersThread() {
        return new CallOptions(false, false, uninterruptible, false, held, defaultTimeout, results, exceptions);
    }

    public <R> CallOptions judgingResults(Class<R> type, Function<? super R, Verdict> judge) {
        Judge typed = typed(type, judge);
        Judge overruling = value -> type.isInstance(value) ? typed.on(value) : results.on(value);
        return new CallOptions(
                idempotent, isolated, uninterruptible, mayQueue, held, defaultTimeout, overruling, exceptions);
    }

    /** Of an exception and its wrappers, the judge gets the innermost that is of its type. */
    public <E> CallOptions judgingExceptions(Class<E> type, Function<? super E, Verdict> judge) {
        Judge typed = typed(type, judge);
        Judge overruling = value -> {
            for (Throwable layer : Wrappers.layers((Throwable) Objects.requireNonNull(value))) {
                if (type.isInstance(layer)) {
                    return typed.on(layer);
                }
            }
            return exceptions.on(value);
        };
        return new CallOptions(
                idempotent, isolated, uninterruptible, mayQueue, held, defaultTimeout, results, overruling);
    }

    private static <V> Judge typed(Class<V> type, Function<? super V, Verdict> judge) {
        Objects.requireNonNull(type, "type");
        Objects.requireNonNull(judge, "judge");
        return value ->
                Objects.requireNonNull(judge.apply(type.cast(value)), "A judge must return a verdict, not null");
    }
}
