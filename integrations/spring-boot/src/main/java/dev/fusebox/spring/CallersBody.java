package dev.fusebox.spring;

import dev.fusebox.spi.AttemptContext;
import java.io.IOException;
import java.io.OutputStream;
import org.springframework.http.StreamingHttpOutputMessage.Body;

/** A request's body that cannot be read or converted is the caller's fault, not the dependency's. */
record CallersBody(Body body, AttemptContext attempt) implements Body {
    @Override
    public void writeTo(OutputStream out) throws IOException {
        Connection connection = new Connection(out);
        try {
            body.writeTo(connection);
        } catch (IOException | RuntimeException e) {
            if (connection.unfinished == 0) {
                attempt.abandon();
            }
            throw e;
        }
    }

    @Override
    public boolean repeatable() {
        return body.repeatable();
    }

    /** Notes whether it has thrown. The exception does not tell, since some converters wrap it in theirs. */
    private static final class Connection extends OutputStream {
        private final OutputStream out;
        private int unfinished;

        Connection(OutputStream out) {
            this.out = out;
        }

        @Override
        public void write(int value) throws IOException {
            unfinished++;
            out.write(value);
            unfinished--;
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            unfinished++;
            out.write(bytes, offset, length);
            unfinished--;
        }

        @Override
        public void flush() throws IOException {
            unfinished++;
            out.flush();
            unfinished--;
        }

        @Override
        public void close() throws IOException {
            unfinished++;
            out.close();
            unfinished--;
        }
    }
}
