package dev.fusebox.spi;

import dev.fusebox.CallTimeoutException;
import java.io.IOException;
import java.util.function.BooleanSupplier;

/** Tells a {@link BodyWatch} of the blocking reads of a body. One thread reads at a time, and any may close. */
public final class PulledBody {
    /** One read, which returns a negative number at the end of the body. */
    @FunctionalInterface
    public interface Read {
        long run() throws IOException;
    }

    private final BodyWatch watch;
    private final BooleanSupplier cancelled;
    private volatile boolean over;

    /** A read that breaks is no failure if {@code cancelled} says that the caller gave up by the client's own means. */
    public PulledBody(BodyWatch watch, BooleanSupplier cancelled) {
        this.watch = watch;
        this.cancelled = cancelled;
    }

    /** Runs the read, and throws {@link CallTimeoutException} if the body stalled and was aborted. */
    public long read(Read read) throws IOException {
        if (!over) {
            watch.waiting();
        }
        long result;
        try {
            result = read.run();
        } catch (IOException | RuntimeException e) {
            endWait();
            if (!over && !cancelled.getAsBoolean() && !Thread.currentThread().isInterrupted()) {
                watch.failed(e);
            }
            close();
            throw e;
        }
        // Some clients report a body that was aborted as one that has ended.
        endWait();
        if (result < 0) {
            close();
        }
        return result;
    }

    /** The reader wants no more. This does not close the client's own stream. */
    public void close() {
        over = true;
        watch.ended();
    }

    private void endWait() {
        if (!watch.received()) {
            close();
            throw watch.timeoutException();
        }
    }
}
