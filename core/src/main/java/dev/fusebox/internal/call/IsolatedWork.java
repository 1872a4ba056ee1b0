package dev.fusebox.internal.call;

import dev.fusebox.Call;
import dev.fusebox.internal.attempt.AttemptHandle;
import dev.fusebox.internal.attempt.CallNesting;
import dev.fusebox.internal.attempt.CompletionStages;
import dev.fusebox.internal.context.CapturedContext;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An attempt's work on a thread of its own. Cancelling the attempt only interrupts it: its future completes when the work has
 * really ended, so its bulkhead slot stays taken until then.
 */
final class IsolatedWork {
    private final CompletableFuture<@Nullable Object> ended = new CompletableFuture<>();
    private final ReentrantLock lock = new ReentrantLock();
    private @Nullable Thread worker;
    private boolean stopped;

    private IsolatedWork() {}

    /** Fails as stages do, with a wrapper for the engine to remove, so that the call's own CompletionException survives. */
    static CompletableFuture<@Nullable Object> start(AttemptHandle attempt, CapturedContext context, Call<?, ?> call) {
        IsolatedWork work = new IsolatedWork();
        attempt.whenCancelled(work::interrupt);
        attempt.environment().isolate(() -> context.run(() -> work.run(attempt, call)));
        return work.ended;
    }

    /** For an asynchronous call whose supplier may block. */
    @SuppressWarnings("FutureReturnValueIgnored") // The stage is the work's result, and is followed below.
    static CompletableFuture<?> startStage(
            AttemptHandle attempt, CapturedContext context, Supplier<? extends CompletionStage<?>> call) {
        Call<?, RuntimeException> following = () -> CompletionStages.follow(
                Objects.requireNonNull(call.get(), "The call returned null in place of a stage"), attempt);
        return start(attempt, context, following)
                .thenCompose(stage -> (CompletableFuture<?>) Objects.requireNonNull(stage));
    }

    private void interrupt() {
        lock.lock();
        try {
            stopped = true;
            if (worker != null) {
                worker.interrupt();
            }
        } finally {
            lock.unlock();
        }
    }

    private void run(AttemptHandle attempt, Call<?, ?> call) {
        Object result = null;
        Throwable thrown = null;
        AttemptHandle before = CallNesting.enter(attempt);
        try {
            if (attach(Thread.currentThread())) {
                throw new CancellationException("Stopped before it started");
            }
            result = call.call();
        } catch (Throwable t) {
            thrown = t;
        }
        CallNesting.leave(before);
        boolean wasStopped = attach(null);
        Thread.interrupted();
        if (thrown == null) {
            ended.complete(result);
        } else if (thrown instanceof InterruptedException || (wasStopped && thrown instanceof Exception)) {
            ended.completeExceptionally(new CancellationException("The call was interrupted").initCause(thrown));
        } else {
            ended.completeExceptionally(new CompletionException(thrown));
        }
    }

    /** Says which thread a cancellation may interrupt, and returns whether there has been one. */
    private boolean attach(@Nullable Thread thread) {
        lock.lock();
        try {
            worker = thread;
            return stopped;
        } finally {
            lock.unlock();
        }
    }
}
