package dev.fusebox.spi;

import org.jspecify.annotations.Nullable;

/** What one attempt of an HTTP adapter returns to {@link HttpCalls#guard}: a response whose body may be still to come. */
public interface HttpReply extends AutoCloseable {
    int status();

    /** The first value, or null. */
    @Nullable
    String header(String name);

    /** Frees the connection of a response that the caller will never get. It must not wait for a long or stalled body. */
    @Override
    void close();

    /** Whether the body is left to a {@link BodyWatch}. A stream is not, and neither is a body that is known to be empty. */
    default boolean needsWatch(String method) {
        int status = status();
        boolean empty = method.equals("HEAD")
                || status < 200
                || status == 204
                || status == 304
                || "0".equals(header("Content-Length"));
        return !empty && !HttpCalls.isStream(header("Content-Type"));
    }
}
