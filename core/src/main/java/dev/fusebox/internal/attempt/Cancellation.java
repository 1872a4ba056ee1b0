package dev.fusebox.internal.attempt;

import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/** A flag that is set once, and the actions that wait for it. What one of them throws concerns nobody, and is dropped. Thread-safe. */
@SuppressWarnings({"ReferenceEquality", "UnnecessaryLambda"}) // The mark is told by identity.
abstract class Cancellation {
    private static final Runnable CANCELLED = () -> {};
    private static final AtomicReferenceFieldUpdater<Cancellation, @Nullable Runnable> WAITING =
            AtomicReferenceFieldUpdater.newUpdater(Cancellation.class, Runnable.class, "waiting");

    private volatile @Nullable Runnable waiting;

    /** The action runs on the cancelling thread. If it runs a user's code, that must not be the timer's. */
    public void whenCancelled(Runnable action) {
        Runnable earlier;
        do {
            earlier = waiting;
            if (earlier == CANCELLED) {
                runQuietly(action);
                return;
            }
        } while (!WAITING.compareAndSet(this, earlier, earlier == null ? action : both(action, earlier)));
    }

    public void cancel() {
        Runnable actions = WAITING.getAndSet(this, CANCELLED);
        if (actions != null) {
            runQuietly(actions);
        }
    }

    public boolean isCancelled() {
        return waiting == CANCELLED;
    }

    private static Runnable both(Runnable first, Runnable second) {
        return () -> {
            runQuietly(first);
            second.run();
        };
    }

    private static void runQuietly(Runnable action) {
        try {
            action.run();
        } catch (Throwable dropped) {
            // The work goes on, and keeps its slot until it ends.
        }
    }
}
