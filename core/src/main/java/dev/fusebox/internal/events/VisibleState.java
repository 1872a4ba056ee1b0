package dev.fusebox.internal.events;

import dev.fusebox.CircuitState;
import dev.fusebox.internal.breaker.Transition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Joins one endpoint's transitions and overrides into the changes that its callers see. Its lock puts them in order. */
public final class VisibleState {
    private final ReentrantLock lock = new ReentrantLock();
    private final String endpoint;
    private final Listeners listeners;
    private CircuitState own = CircuitState.CLOSED;
    private @Nullable CircuitState forced;

    public VisibleState(String endpoint, Listeners listeners) {
        this.endpoint = endpoint;
        this.listeners = listeners;
    }

    public void transitioned(Transition transition, boolean drill) {
        change(() -> own = transition.period().state(), transition, drill);
    }

    /** The state that an override now imposes, or null. */
    public void forcedTo(@Nullable CircuitState state) {
        change(() -> forced = state, null, false);
    }

    private void change(Runnable update, @Nullable Transition transition, boolean drill) {
        lock.lock();
        try {
            CircuitState from = visible();
            update.run();
            if (visible() != from) {
                listeners.tell(new CircuitChange(endpoint, from, visible(), transition, forced != null, drill));
            }
        } finally {
            lock.unlock();
        }
    }

    private CircuitState visible() {
        return forced != null ? forced : own;
    }
}
