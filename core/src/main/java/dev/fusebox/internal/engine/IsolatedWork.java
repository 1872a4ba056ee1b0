package dev.fusebox.internal.engine;

import dev.fusebox.Call;
import dev.fusebox.internal.context.Context;
import dev.fusebox.internal.time.Environment;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A call on a thread of its own. Unlike other futures, cancelling this only interrupts the work: it completes when the
 * work has really ended, so its bulkhead slot stays taken until then.
 */
final class IsolatedWork extends CompletableFuture<@Nullable Object> {
    private final ReentrantLock lock = new ReentrantLock();
    private @Nullable Thread worker;
    private final boolean wrapsFailure;
    private boolean stopped;

    private IsolatedWork(boolean wrapsFailure) {
        this.wrapsFailure = wrapsFailure;
    }

    /** Fails as stages do, with a wrapper for the engine to remove, so that the call's own CompletionException survives. */
    static IsolatedWork start(Environment environment, Context context, Call<?, ?> call) {
        return start(environment, context, call, true);
    }

    private static IsolatedWork start(Environment environment, Context context, Call<?, ?> call, boolean wrapsFailure) {
        IsolatedWork work = new IsolatedWork(wrapsFailure);
        environment.isolate(() -> context.run(() -> work.run(call)));
        return work;
    }

    /** For an asynchronous call whose supplier may block. */
    static IsolatedWork startAndAwait(
            Environment environment, Context context, Supplier<? extends CompletionStage<?>> call) {
        Call<?, RuntimeException> awaiting = () -> {
            CompletableFuture<?> stage = call.get().toCompletableFuture();
            try {
                return stage.get();
            } catch (ExecutionException e) {
                throw new CompletionException(e.getCause());
            } catch (InterruptedException e) {
                stage.cancel(true);
                throw e;
            }
        };
        return start(environment, context, awaiting, false);
    }

    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
        lock.lock();
        try {
            stopped = true;
            if (worker != null) {
                worker.interrupt();
            }
            return false;
        } finally {
            lock.unlock();
        }
    }

    private void run(Call<?, ?> call) {
        Object result = null;
        Throwable thrown = null;
        try {
            if (attach(Thread.currentThread())) {
                throw new CancellationException("Stopped before it started");
            }
            result = call.call();
        } catch (Throwable t) {
            thrown = t;
        }
        boolean wasStopped = attach(null);
        Thread.interrupted();
        if (thrown == null) {
            complete(result);
        } else if (thrown instanceof InterruptedException || (wasStopped && thrown instanceof Exception)) {
            completeExceptionally(new CancellationException("The call was interrupted").initCause(thrown));
        } else {
            completeExceptionally(wrapsFailure ? new CompletionException(thrown) : thrown);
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
