package dev.fusebox.internal.events;

import dev.fusebox.Registration;
import dev.fusebox.StateChange;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/** The listeners of one agent. Each has a queue of its own, so one that blocks holds up no other. */
public final class Listeners {
    private final List<ListenerQueue> queues = new CopyOnWriteArrayList<>();
    private final Executor threads;

    public Listeners(Executor threads) {
        this.threads = threads;
    }

    public Registration add(Consumer<? super StateChange> listener) {
        ListenerQueue queue = new ListenerQueue(Objects.requireNonNull(listener, "listener"), threads);
        queues.add(queue);
        return () -> {
            queues.remove(queue);
            queue.close();
        };
    }

    void tell(StateChange change) {
        queues.forEach(queue -> queue.post(change));
    }
}
