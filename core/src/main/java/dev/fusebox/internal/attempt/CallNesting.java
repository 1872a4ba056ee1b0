package dev.fusebox.internal.attempt;

import dev.fusebox.internal.breaker.Ticket;
import dev.fusebox.internal.endpoint.Endpoint;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a call knows of the guarded calls around it, so that their retries do not multiply and it is not refused a trial that
 * one of them holds.
 *
 * <p>An asynchronous attempt, and a trial, note themselves on the thread while they run their work. Any other blocking
 * attempt must cost nothing, so it only reads {@link #mark} before it starts. A call that fails after retries takes the next
 * mark and leaves it with the thread that started it, where such an attempt looks if it fails too. Between calls a thread
 * holds only the JDK's types, and so keeps no class loader alive.
 */
public final class CallNesting {
    /** Has the two cells below, so that a call looks its thread up once. */
    private static final ThreadLocal<AtomicReferenceArray<@Nullable Object>> THREAD =
            ThreadLocal.withInitial(() -> new AtomicReferenceArray<>(2));

    /** The handle of the attempt whose work the thread is running. No other thread touches it. */
    private static final int RUNNING = 0;

    /** The mark and the start of the last call from the thread that failed after retries. */
    private static final int LAST_RETRIED = 1;

    /** The mark of the call whose failure this thread is passing to the stages that depend on it. */
    private static final ThreadLocal<@Nullable Long> DELIVERING = new ThreadLocal<>();

    /** The trials that an attempt and those around it hold. */
    record Trials(
            Endpoint endpoint, Ticket ticket, @Nullable Trials outer) {}

    private final AtomicReferenceArray<@Nullable Object> thread = THREAD.get();
    private final @Nullable AttemptHandle outer = (AttemptHandle) thread.getPlain(RUNNING);
    public final long started;
    private long mark;
    private boolean told;

    /** For a call that starts, or that runs, on the current thread. */
    public CallNesting(long started) {
        this.started = started;
    }

    public static long mark() {
        return RetriedExceptions.mark();
    }

    /** The attempt whose work the current thread is running, if it has noted itself. */
    public static @Nullable AttemptHandle running() {
        return (AttemptHandle) THREAD.get().getPlain(RUNNING);
    }

    public static <T extends @Nullable Object> T within(
            AttemptHandle attempt, Function<? super AttemptHandle, ? extends T> inside) {
        AtomicReferenceArray<@Nullable Object> current = THREAD.get();
        Object before = current.getPlain(RUNNING);
        current.setPlain(RUNNING, attempt);
        try {
            return inside.apply(attempt);
        } finally {
            current.setPlain(RUNNING, before);
        }
    }

    /** Returns what to give to {@link #leave}. */
    public static @Nullable AttemptHandle enter(AttemptHandle attempt) {
        AttemptHandle before = running();
        THREAD.get().setPlain(RUNNING, attempt);
        return before;
    }

    public static void leave(@Nullable AttemptHandle before) {
        THREAD.get().setPlain(RUNNING, before);
    }

    /** The trial of this endpoint that an attempt around the current call holds, if it is still undecided. */
    static @Nullable Ticket sharedTrial(Endpoint endpoint) {
        AttemptHandle running = running();
        for (Trials held = running == null ? null : running.trials(); held != null; held = held.outer()) {
            if (held.endpoint() == endpoint && !held.ticket().isStale()) {
                return held.ticket().lent();
            }
        }
        return null;
    }

    /** Whether a call that this thread started during a blocking attempt has failed after retries. */
    public static boolean retriedInside(long mark, long attemptStarted) {
        long[] last =
                RetriedExceptions.mark() == mark ? null : (long[]) THREAD.get().get(LAST_RETRIED);
        return last != null && last[0] > mark && last[1] - attemptStarted >= 0;
    }

    /** Whether the stage that this thread is completing depends on a call that has failed after retries. */
    public static boolean deliveringRetried(long mark) {
        Long delivering = RetriedExceptions.mark() == mark ? null : DELIVERING.get();
        return delivering != null && delivering > mark;
    }

    /** The attempt that the call was made inside. */
    public @Nullable AttemptHandle outer() {
        return outer;
    }

    /** The call has failed after retries. A fallback may yet serve it, so only its exception is noted. */
    void failedAfterRetries(String endpoint, @Nullable Throwable thrown) {
        mark = RetriedExceptions.add(thrown, endpoint, started);
    }

    /** No fallback has served the call, so the attempts around it must not repeat it. */
    void tellOuterAttempts() {
        thread.set(LAST_RETRIED, new long[] {mark, started});
        told = true;
        if (outer != null) {
            outer.innerCallRetried();
        }
    }

    /** Fails the call's future, so that an attempt whose stage depends on it can tell whether it was retried. */
    public void deliverFailure(CompletableFuture<?> future, Throwable thrown) {
        deliver(() -> future.completeExceptionally(thrown));
    }

    /** The same for a value, which may be a bad result. Returns whether the future took it. */
    public <T extends @Nullable Object> boolean deliverValue(CompletableFuture<T> future, T value) {
        return told ? deliver(() -> future.complete(value)) : future.complete(value);
    }

    private boolean deliver(BooleanSupplier completion) {
        Long before = DELIVERING.get();
        DELIVERING.set(told ? Long.valueOf(mark) : before);
        try {
            return completion.getAsBoolean();
        } finally {
            DELIVERING.set(before);
        }
    }
}
