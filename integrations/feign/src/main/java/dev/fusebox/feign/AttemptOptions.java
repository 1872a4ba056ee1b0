package dev.fusebox.feign;

import feign.Request;
import java.io.InterruptedIOException;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A request's socket timeouts, cut to its attempt's time. Options pass through load balancers and other wrappers unchanged, so
 * they also bring the default client's connection back to the attempt.
 */
final class AttemptOptions extends Request.Options {
    /** So that the guard's timer comes first, and it counts as a timeout. */
    private static final long SLACK_MILLIS = 25;

    /** Feign's adapter for the JDK's client keeps a client for each connect timeout, so there must be few values. */
    private static final long CONNECT_STEP_MILLIS = 250;

    private final int ownReadMillis;
    private volatile @Nullable HttpURLConnection connection;
    private volatile boolean disconnected;

    AttemptOptions(Request.Options own, Duration remaining) {
        super(
                cut(own.connectTimeoutMillis(), roundedUp(remaining.toMillis())),
                TimeUnit.MILLISECONDS,
                cut(own.readTimeoutMillis(), remaining.toMillis()),
                TimeUnit.MILLISECONDS,
                own.isFollowRedirects());
        ownReadMillis = own.readTimeoutMillis();
    }

    /** Throws once the attempt is over, when a load balancer's own retry would otherwise send the request again. */
    void opened(HttpURLConnection opened) throws InterruptedIOException {
        if (disconnected) {
            throw new InterruptedIOException("The attempt was aborted");
        }
        connection = opened;
    }

    /** Does nothing for any client but the default one. */
    void disconnect() {
        disconnected = true;
        HttpURLConnection opened = connection;
        try {
            if (opened != null) {
                opened.disconnect();
            }
        } catch (RuntimeException e) {
            // It is not thread-safe, and its own thread has closed it meanwhile.
        }
    }

    /** Whether a read that timed out may go on. Only HttpURLConnection survives that: Apache's client reports an end of the body. */
    boolean mayResumeRead(Duration waited) {
        return connection != null && (ownReadMillis == 0 || waited.toMillis() < ownReadMillis);
    }

    boolean isReadCut() {
        return readTimeoutMillis() != ownReadMillis;
    }

    /** Zero is Feign's word for no limit. */
    private static long cut(int ownMillis, long millis) {
        return Math.min(ownMillis == 0 ? Integer.MAX_VALUE : ownMillis, millis + SLACK_MILLIS);
    }

    private static long roundedUp(long millis) {
        return (millis + CONNECT_STEP_MILLIS - 1) / CONNECT_STEP_MILLIS * CONNECT_STEP_MILLIS;
    }
}
