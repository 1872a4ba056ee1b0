package dev.fusebox.quarkus.internal;

import dev.fusebox.Registration;
import dev.fusebox.spi.AttemptContext;
import dev.fusebox.spi.GuardedMethod;
import org.jspecify.annotations.Nullable;

/**
 * The code of one attempt, on whatever threads it runs. {@link AttemptPropagation} enters the scope for each callback of a
 * Mutiny pipeline that the attempt has made. So a guarded call in one knows that it is nested, and an attempt that has been
 * cancelled knows when its last callback has returned. Thread-safe.
 */
final class AttemptScope {
    private static final ThreadLocal<@Nullable AttemptScope> CURRENT = new ThreadLocal<>();

    private final AttemptContext attempt;
    private int running;
    private @Nullable Runnable whenIdle;

    AttemptScope(AttemptContext attempt) {
        this.attempt = attempt;
    }

    static @Nullable AttemptScope current() {
        return CURRENT.get();
    }

    /** Puts the current thread in this scope, or with null in none, until the result is closed. */
    static Registration enter(@Nullable AttemptScope scope) {
        AttemptScope before = CURRENT.get();
        CURRENT.set(scope);
        if (scope == null) {
            return () -> CURRENT.set(before);
        }
        scope.started();
        Registration nested = scope.attempt.enter();
        return () -> {
            nested.close();
            CURRENT.set(before);
            scope.ended();
        };
    }

    @Nullable
    Object run(GuardedMethod.Invocation work) {
        Registration entered = enter(this);
        try {
            return GuardedMethod.unchecked(work);
        } finally {
            entered.close();
        }
    }

    /** Runs the action as soon as no thread is in the scope. */
    void whenIdle(Runnable action) {
        synchronized (this) {
            if (running > 0) {
                whenIdle = action;
                return;
            }
        }
        action.run();
    }

    private synchronized void started() {
        running++;
    }

    private void ended() {
        Runnable action = null;
        synchronized (this) {
            if (--running == 0) {
                action = whenIdle;
                whenIdle = null;
            }
        }
        if (action != null) {
            action.run();
        }
    }
}
