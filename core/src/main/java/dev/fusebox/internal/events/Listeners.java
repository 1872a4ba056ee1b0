package dev.fusebox.internal.events;

import dev.fusebox.Registration;
import dev.fusebox.StateChange;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/** The listeners of one agent. Each has a mailbox of its own, so one that blocks holds up no other. */
public final class Listeners {
    private final List<Mailbox> mailboxes = new CopyOnWriteArrayList<>();
    private final Executor threads;

    public Listeners(Executor threads) {
        this.threads = threads;
    }

    public Registration add(Consumer<? super StateChange> listener) {
        Mailbox mailbox = new Mailbox(Objects.requireNonNull(listener, "listener"), threads);
        mailboxes.add(mailbox);
        return () -> {
            mailboxes.remove(mailbox);
            mailbox.close();
        };
    }

    void tell(StateChange change) {
        mailboxes.forEach(mailbox -> mailbox.post(change));
    }
}
