package dev.fusebox.feign;

import dev.fusebox.spi.AttemptContext;
import dev.fusebox.spi.PulledBody;
import feign.Response;
import feign.Util;
import java.io.IOException;
import java.io.InputStream;
import java.net.SocketTimeoutException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A response's body. Once it is watched, it times out if it stalls, and counts as a failure if it breaks off. */
final class ResponseStream extends InputStream {
    private static final long READER_GRACE_MILLIS = 250;

    private final Signal stalled = new Signal();
    private final Signal closed = new Signal();
    private final Response.Body body;
    private final InputStream source;
    private final @Nullable AttemptOptions options;
    private volatile @Nullable PulledBody reads;

    ResponseStream(Response.Body body, @Nullable AttemptOptions options) throws IOException {
        this.body = body;
        this.source = body.asInputStream();
        this.options = options;
    }

    void watch(AttemptContext attempt) {
        reads = new PulledBody(attempt.watchBody(this::abortStalledRead), () -> false);
    }

    @Override
    public int read() throws IOException {
        return (int) watched(source::read);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        return (int) watched(() -> source.read(buffer, offset, length));
    }

    @Override
    public int available() throws IOException {
        return source.available();
    }

    @Override
    public void close() throws IOException {
        if (markClosed()) {
            body.close();
        }
    }

    /** Closes it without waiting for the rest, which Apache's client would read unless it is told to abort. */
    void discard() {
        if (markClosed()) {
            try {
                source.getClass().getMethod("abort").invoke(source);
            } catch (ReflectiveOperationException otherClient) {
                // Closing is enough.
            }
            Util.ensureClosed(body);
        }
    }

    private boolean markClosed() {
        if (closed.isSet()) {
            return false;
        }
        closed.set();
        PulledBody watched = reads;
        if (watched != null) {
            watched.close();
        }
        return true;
    }

    private long watched(PulledBody.Read read) throws IOException {
        PulledBody watched = reads;
        try {
            return watched == null ? patiently(read) : watched.read(() -> patiently(read));
        } catch (IOException | RuntimeException e) {
            discard();
            throw e;
        }
    }

    /** The socket's timeout was cut for the wait for the headers, and cannot be put back. It is not meant for the body. */
    private long patiently(PulledBody.Read read) throws IOException {
        long started = System.nanoTime();
        while (true) {
            try {
                return read.run();
            } catch (SocketTimeoutException e) {
                if (options == null || !options.isReadCut() || stalled.isSet()) {
                    throw e;
                }
                if (!options.mayResumeRead(Duration.ofNanos(System.nanoTime() - started))) {
                    stalled.await(TimedAttempt.TIMER_GRACE_MILLIS);
                    throw e;
                }
            }
        }
    }

    /** A socket's timeout is about to end the read. The JDK's client has none, and only it may be closed during a read. */
    private void abortStalledRead() {
        stalled.set();
        if (!closed.await(READER_GRACE_MILLIS)) {
            discard();
        }
    }
}
