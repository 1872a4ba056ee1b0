package dev.fusebox.internal.call;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/** Lets the caller of an isolated call run its steps while it waits, so that no busy pool can delay its timeout. */
final class CallerSteps implements Executor {
    private final BlockingQueue<Runnable> steps = new LinkedBlockingQueue<>();
    private volatile @Nullable Executor successor;

    @Override
    public void execute(Runnable step) {
        steps.add(step);
        passOn();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // It only wakes the caller.
    void runUntil(CompletableFuture<?> done) throws InterruptedException {
        done.thenRun(() -> steps.add(() -> {}));
        while (!done.isDone()) {
            steps.take().run();
        }
    }

    /** Once the caller has left, the steps that are left, and those to come, may still have permits to give back. */
    void leaveTo(Executor executor) {
        successor = executor;
        passOn();
    }

    private void passOn() {
        Executor executor = successor;
        if (executor != null) {
            for (Runnable step = steps.poll(); step != null; step = steps.poll()) {
                executor.execute(step);
            }
        }
    }
}
