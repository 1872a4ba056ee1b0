package dev.fusebox.spi;

import dev.fusebox.Guard;
import dev.fusebox.Registration;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What an adapter may know of the attempt that it is making. Thread-safe. Fusebox may add methods. */
public interface AttemptContext {
    /** Counts from 1. */
    int number();

    /** The time until the nearer of its two timeouts, never below zero. Empty if it has none. */
    Optional<Duration> remaining();

    /**
     * Gives the way to stop work that an interrupt does not stop. The action runs at most once, on a thread of its own, if
     * the attempt times out, loses to a hedge, or its asynchronous or isolated call is cancelled, also if that has happened already. It never
     * runs for an {@linkplain Guard#uninterruptible uninterruptible} call.
     */
    void onCancel(Runnable action);

    /** Makes this attempt the call's last, however it ends, as when some of a stream has reached the caller. */
    void forbidRetry();

    /**
     * For an attempt that is about to hand something to the caller before it ends, such as a body to a handler. It then decides the call,
     * however it ends, and a hedge beside it is cancelled. Returns false if the other attempt has got there first: hand over nothing then.
     */
    boolean commit();

    /**
     * Takes back the guard's idempotent view, for an adapter that learns only from the request on the wire whether it may be
     * repeated. The call is not retried, and not reported as idempotent.
     */
    void markNotIdempotent();

    /**
     * Says, before the attempt ends, that its caller has given up by the client's own means. The attempt then counts as
     * nothing, or as slow if it has passed {@code slowAfter}, and gets no retry and no fallback.
     */
    void abandon();

    /**
     * For an attempt that returns a response whose body is still to be read. Call it at most once.
     *
     * @param abort ends a read that has stalled. It runs on a thread of its own, and never for an uninterruptible call
     */
    BodyWatch watchBody(Runnable abort);

    /**
     * Runs something that belongs to this attempt on another thread than the one that started it. A guarded call that it
     * starts is then known to be inside this attempt: its retries are not multiplied, and it shares this attempt's trial.
     */
    <T extends @Nullable Object> T callInside(Supplier<T> inside);

    /** As {@link #callInside}, until the result is closed on the same thread. */
    Registration enter();

    /**
     * For a stage that is made later, on another thread. It is cancelled with the attempt if that can stop its work, like one
     * that the attempt returns. The result completes when the stage does.
     */
    CompletableFuture<?> attach(CompletionStage<?> stage);
}
