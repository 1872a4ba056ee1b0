package dev.fusebox.internal.attempt;

import dev.fusebox.internal.breaker.Ticket;
import dev.fusebox.internal.endpoint.Endpoint;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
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
    private static final ThreadLocal<@Nullable AttemptHandle> RUNNING = new ThreadLocal<>();

    /** The mark and the start of the last call from this thread that failed after retries. */
    private static final ThreadLocal<AtomicReference<long @Nullable []>> LAST_RETRIED =
            ThreadLocal.withInitial(AtomicReference::new);

    /** The mark of the call whose failure this thread is passing to the stages that depend on it. */
    private static final ThreadLocal<@Nullable Long> DELIVERING = new ThreadLocal<>();

    /** The trials that an attempt and those around it hold. */
    record Trials(
            Endpoint endpoint, Ticket ticket, @Nullable Trials outer) {}

    private final @Nullable AttemptHandle outer = RUNNING.get();
    private final AtomicReference<long @Nullable []> lastRetried = LAST_RETRIED.get();
    private final long started;
    private long mark;
    private boolean told;

    /** For a call that starts, or that runs, on the current thread. */
    public CallNesting(long started) {
        this.started = started;
    }

    public static long mark() {
        return RetriedExceptions.mark();
    }

    public static <T extends @Nullable Object> T within(AttemptHandle attempt, Supplier<T> inside) {
        AttemptHandle before = enter(attempt);
        try {
            return inside.get();
        } finally {
            leave(before);
        }
    }

    /** Returns what to give to {@link #leave}. */
    public static @Nullable AttemptHandle enter(AttemptHandle attempt) {
        AttemptHandle before = RUNNING.get();
        RUNNING.set(attempt);
        return before;
    }

    public static void leave(@Nullable AttemptHandle before) {
        RUNNING.set(before);
    }

    /** The trial of this endpoint that an attempt around the current call holds, if it is still undecided. */
    static @Nullable Ticket sharedTrial(Endpoint endpoint) {
        AttemptHandle running = RUNNING.get();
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
                RetriedExceptions.mark() == mark ? null : LAST_RETRIED.get().get();
        return last != null && last[0] > mark && last[1] - attemptStarted >= 0;
    }

    /** Whether the stage that this thread is completing depends on a call that has failed after retries. */
    public static boolean deliveringRetried(long mark) {
        Long delivering = DELIVERING.get();
        return delivering != null && delivering > mark;
    }

    @Nullable
    Trials trials() {
        return outer == null ? null : outer.trials();
    }

    /** The call has failed after retries. A fallback may yet serve it, so only its exception is noted. */
    void failedAfterRetries(String endpoint, @Nullable Throwable thrown) {
        mark = RetriedExceptions.add(thrown, endpoint, started);
    }

    /** No fallback has served the call, so the attempts around it must not repeat it. */
    void tellOuterAttempts() {
        lastRetried.set(new long[] {mark, started});
        told = true;
        if (outer != null) {
            outer.innerCallRetried();
        }
    }

    /** Completes the call's future, so that an attempt whose stage depends on it can tell whether it was retried. */
    public void deliver(Runnable completion) {
        if (!told) {
            completion.run();
            return;
        }
        Long before = DELIVERING.get();
        DELIVERING.set(mark);
        try {
            completion.run();
        } finally {
            DELIVERING.set(before);
        }
    }
}
