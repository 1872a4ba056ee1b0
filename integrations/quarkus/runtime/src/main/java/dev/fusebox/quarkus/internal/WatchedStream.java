package dev.fusebox.quarkus.internal;

import dev.fusebox.CallTimeoutException;
import dev.fusebox.spi.PulledBody;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** A body that the caller reads after its attempt. It times out if it stalls, and counts as a failure if it breaks off. */
final class WatchedStream extends FilterInputStream {
    private final PulledBody reads;

    WatchedStream(InputStream body, PulledBody reads) {
        super(body);
        this.reads = reads;
    }

    @Override
    public int read() throws IOException {
        return watched(in::read);
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        // The client's own stream waits for bytes even if none are wanted.
        return length == 0 ? 0 : watched(() -> in.read(bytes, offset, length));
    }

    @Override
    public void close() throws IOException {
        reads.close();
        super.close();
    }

    private int watched(PulledBody.Read read) throws IOException {
        try {
            return (int) reads.read(read);
        } catch (CallTimeoutException stall) {
            throw new IOException(stall.getMessage(), stall);
        }
    }
}
