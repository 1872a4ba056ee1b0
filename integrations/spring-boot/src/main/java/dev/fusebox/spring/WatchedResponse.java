package dev.fusebox.spring;

import dev.fusebox.spi.PulledBody;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.springframework.http.client.ClientHttpResponse;

/** A response whose body times out if it stalls, and counts as a failure if it breaks off. Nothing is read ahead. */
final class WatchedResponse extends ForwardingResponse {
    private final PulledBody reads;
    private final Runnable abort;
    private final @Nullable Duration closeWithin;

    WatchedResponse(ClientHttpResponse response, PulledBody reads, Runnable abort, @Nullable Duration closeWithin) {
        super(response);
        this.reads = reads;
        this.abort = abort;
        this.closeWithin = closeWithin;
    }

    @Override
    public InputStream getBody() throws IOException {
        // A client that buffers its responses waits for the whole body here.
        AtomicReference<InputStream> body = new AtomicReference<>();
        readOrAbort(() -> {
            body.set(delegate.getBody());
            return 0;
        });
        return new InterceptedStream(Objects.requireNonNull(body.get()), this::readOrAbort) {
            @Override
            public void close() throws IOException {
                closeInTime(in);
            }
        };
    }

    @Override
    public void close() {
        try {
            closeInTime(delegate);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** After a read that has failed, closing must not wait for more. */
    private long readOrAbort(PulledBody.Read read) throws IOException {
        try {
            return reads.read(read);
        } catch (IOException | RuntimeException e) {
            abort.run();
            throw e;
        }
    }

    /** Most clients read the rest of the body as they close it. The caller does not want that, so it counts for nothing. */
    @SuppressWarnings("FutureReturnValueIgnored") // Nobody waits for the abort.
    private void closeInTime(Closeable closeable) throws IOException {
        reads.close();
        CompletableFuture<Boolean> closed = new CompletableFuture<>();
        if (closeWithin != null) {
            closed.orTimeout(closeWithin.toNanos(), TimeUnit.NANOSECONDS).exceptionallyAsync(late -> {
                abort.run();
                return false;
            });
        }
        try {
            closeable.close();
        } catch (IOException | RuntimeException e) {
            if (!closed.isCompletedExceptionally()) {
                throw e;
            }
        } finally {
            closed.complete(true);
        }
    }
}
