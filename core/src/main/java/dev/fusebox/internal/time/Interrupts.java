package dev.fusebox.internal.time;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The interrupts that timeouts have sent and not yet taken back. A thread has one flag, but may be inside several
 * guards whose timeouts have passed, so the flag is cleared only with the last of them. A call that ends in time never
 * comes here.
 */
public final class Interrupts {
    private static final Map<Thread, Sent> SENT = new ConcurrentHashMap<>();

    /** An interrupt that was there before the first timeout is foreign, and is left alone. */
    private record Sent(int count, boolean foreign) {}

    private Interrupts() {}

    /** Returns whether the thread's interrupt is the timeouts' own. */
    public static boolean send(Thread thread) {
        return !SENT.compute(thread, (key, before) -> {
                    Sent sent = before == null
                            ? new Sent(1, thread.isInterrupted())
                            : new Sent(before.count() + 1, before.foreign());
                    thread.interrupt();
                    return sent;
                })
                .foreign();
    }

    /** The interrupted thread calls this once for each {@link #send}. */
    public static void takeBack() {
        SENT.computeIfPresent(Thread.currentThread(), (thread, sent) -> {
            if (sent.count() > 1) {
                thread.interrupt();
                return new Sent(sent.count() - 1, sent.foreign());
            }
            if (!sent.foreign()) {
                Thread.interrupted();
            }
            return null;
        });
    }
}
