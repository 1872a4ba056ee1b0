package dev.fusebox.spring;

import dev.fusebox.spi.AttemptContext;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.SocketTimeoutException;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.springframework.http.client.ClientHttpResponse;

/**
 * Only its own timeouts end HttpURLConnection's connect, or its read of a body, so they are cut to the attempt's time. They
 * cannot be changed once it is connected. A read of the body that times out is therefore taken up again, until the body is
 * aborted or the client's own timeout has passed.
 */
final class UrlConnectionTimeouts {
    /** So that the guard's timer comes first, and it counts as a timeout. */
    private static final long SLACK_MILLIS = 25;

    private final int ownReadMillis;
    private final boolean readIsCut;

    UrlConnectionTimeouts(HttpURLConnection connection, AttemptContext attempt) {
        ownReadMillis = connection.getReadTimeout();
        attempt.remaining().map(left -> left.toMillis() + SLACK_MILLIS).ifPresent(millis -> {
            connection.setConnectTimeout(shorter(connection.getConnectTimeout(), millis));
            connection.setReadTimeout(shorter(ownReadMillis, millis));
        });
        readIsCut = connection.getReadTimeout() != ownReadMillis;
    }

    ClientHttpResponse restoredFor(ClientHttpResponse response, BooleanSupplier aborted) {
        if (!readIsCut) {
            return response;
        }
        return new ForwardingResponse(response) {
            @Override
            public InputStream getBody() throws IOException {
                return new InterceptedStream(response.getBody(), read -> {
                    long started = System.nanoTime();
                    while (true) {
                        try {
                            return read.run();
                        } catch (SocketTimeoutException e) {
                            if (aborted.getAsBoolean() || ownTimeoutHasPassed(started)) {
                                throw e;
                            }
                        }
                    }
                });
            }
        };
    }

    private boolean ownTimeoutHasPassed(long started) {
        return ownReadMillis > 0 && TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - started) >= ownReadMillis;
    }

    /** Zero is its word for no limit. */
    private static int shorter(int ownMillis, long millis) {
        return (int) Math.min(ownMillis == 0 ? Integer.MAX_VALUE : ownMillis, millis);
    }
}
