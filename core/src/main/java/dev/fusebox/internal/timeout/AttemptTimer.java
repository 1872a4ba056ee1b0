package dev.fusebox.internal.timeout;

import dev.fusebox.internal.time.Deadline;
import dev.fusebox.internal.time.Environment;
import dev.fusebox.internal.time.Interrupts;
import org.jspecify.annotations.Nullable;

/** The timeout of one slot's attempts, one after another: a deadline, and the interrupt that it may send. */
public final class AttemptTimer {
    private final Deadline deadline;
    private final Runnable onExpiry;
    private @Nullable Thread toInterrupt;
    private boolean interruptIsOurs;

    /** The action runs on the timer thread before any interrupt, and has ended by the time that {@link #stop} returns. */
    public AttemptTimer(Environment environment, Runnable onExpiry) {
        this.deadline = new Deadline(environment, this::expire);
        this.onExpiry = onExpiry;
    }

    /** The thread, if one is given, must be the one that calls {@link #stop}. */
    public void start(@Nullable Thread thread, long now, long allowed) {
        toInterrupt = thread;
        interruptIsOurs = false;
        deadline.start(now, allowed);
    }

    /** Returns whether it expired, and takes back its interrupt. */
    public boolean stop() {
        boolean expired = deadline.stop();
        if (expired && toInterrupt != null) {
            Interrupts.takeBack();
        }
        toInterrupt = null;
        return expired;
    }

    /** Whether the last attempt was interrupted by its timeout, and by nobody else before that. */
    public boolean interruptIsOurs() {
        return interruptIsOurs;
    }

    public void rest() {
        deadline.rest();
    }

    private void expire() {
        onExpiry.run();
        if (toInterrupt != null) {
            interruptIsOurs = Interrupts.send(toInterrupt);
        }
    }
}
