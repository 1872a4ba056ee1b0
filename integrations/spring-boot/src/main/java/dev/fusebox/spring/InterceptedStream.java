package dev.fusebox.spring;

import dev.fusebox.spi.PulledBody;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** A stream that hands each operation that may block to a function, which runs it. */
class InterceptedStream extends FilterInputStream {
    @FunctionalInterface
    interface Around {
        long run(PulledBody.Read read) throws IOException;
    }

    private final Around around;

    InterceptedStream(InputStream stream, Around around) {
        super(stream);
        this.around = around;
    }

    @Override
    public int read() throws IOException {
        return (int) around.run(in::read);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        return (int) around.run(() -> in.read(buffer, offset, length));
    }

    /** By reading, so that each wait is seen, and none of the count is lost if a read is run again. */
    @Override
    public long skip(long count) throws IOException {
        return count <= 0 ? 0 : Math.max(0, read(new byte[(int) Math.min(count, 8192)]));
    }
}
