package dev.fusebox.internal.attempt;

import dev.fusebox.InjectedFailureException;
import dev.fusebox.Verdict;
import dev.fusebox.internal.failure.Wrappers;
import dev.fusebox.internal.timeout.TimeoutStage;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What code has said about its calls. No policy can change it.
 *
 * @param defaultTimeout nanoseconds for each attempt, where the policy has no timeout
 * @param brokenConnection makes the exception that a drill's failure is thrown as
 */
public record CallOptions(
        int flags,
        long defaultTimeout,
        Judge results,
        Judge exceptions,
        Function<InjectedFailureException, ? extends Exception> brokenConnection) {
    private static final int IDEMPOTENT = 1;
    private static final int ISOLATED = 1 << 1;
    private static final int UNINTERRUPTIBLE = 1 << 2;
    private static final int HEDGED = 1 << 3;
    private static final int STARTS_AT_ONCE = 1 << 4;
    private static final int HELD = 1 << 5;

    public static final CallOptions PLAIN = new CallOptions(
            0, TimeoutStage.NO_LIMIT, value -> Verdict.SUCCESS, value -> Verdict.FAILURE, Function.identity());

    /** Gives the verdict on a result or an exception. */
    interface Judge {
        Verdict on(@Nullable Object value);
    }

    public boolean idempotent() {
        return has(IDEMPOTENT);
    }

    public boolean isolated() {
        return has(ISOLATED);
    }

    public boolean uninterruptible() {
        return has(UNINTERRUPTIBLE);
    }

    public boolean hedged() {
        return has(HEDGED);
    }

    /** False for a call that must start at once, on its caller's thread. */
    public boolean mayQueue() {
        return !has(STARTS_AT_ONCE);
    }

    /** True for a call on a connection that its caller holds already, which no limit stops and no timeout interrupts. */
    public boolean held() {
        return has(HELD);
    }

    public CallOptions asIdempotent() {
        return change(IDEMPOTENT, 0);
    }

    public CallOptions asIsolated() {
        return change(ISOLATED, 0);
    }

    public CallOptions asUninterruptible() {
        return change(UNINTERRUPTIBLE, 0);
    }

    public CallOptions asHedged() {
        return has(STARTS_AT_ONCE | HELD) ? this : change(HEDGED | IDEMPOTENT, 0);
    }

    public CallOptions withoutWaiting() {
        return change(STARTS_AT_ONCE, IDEMPOTENT | HEDGED);
    }

    public CallOptions onHeldConnection() {
        return change(HELD, ISOLATED | HEDGED);
    }

    public CallOptions blockingOnCallersThread() {
        return change(0, ISOLATED | HEDGED);
    }

    /** An attempt after a queue or a backoff would start on another thread. */
    public CallOptions asyncOnCallersThread() {
        return change(STARTS_AT_ONCE, IDEMPOTENT | ISOLATED | HEDGED);
    }

    public CallOptions withDefaultTimeout(long nanos) {
        return new CallOptions(flags, nanos, results, exceptions, brokenConnection);
    }

    public CallOptions failingDrillsWith(Function<InjectedFailureException, ? extends Exception> maker) {
        return new CallOptions(flags, defaultTimeout, results, exceptions, maker);
    }

    public <R> CallOptions judgingResults(Class<R> type, Function<? super R, Verdict> judge) {
        Judge typed = typed(type, judge);
        Judge overruling = value -> type.isInstance(value) ? typed.on(value) : results.on(value);
        return new CallOptions(flags, defaultTimeout, overruling, exceptions, brokenConnection);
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
        return new CallOptions(flags, defaultTimeout, results, overruling, brokenConnection);
    }

    private boolean has(int any) {
        return (flags & any) != 0;
    }

    private CallOptions change(int set, int cleared) {
        return new CallOptions((flags | set) & ~cleared, defaultTimeout, results, exceptions, brokenConnection);
    }

    private static <V> Judge typed(Class<V> type, Function<? super V, Verdict> judge) {
        Objects.requireNonNull(type, "type");
        Objects.requireNonNull(judge, "judge");
        return value ->
                Objects.requireNonNull(judge.apply(type.cast(value)), "A judge must return a verdict, not null");
    }
}
