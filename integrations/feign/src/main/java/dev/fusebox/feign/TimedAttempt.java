package dev.fusebox.feign;

import dev.fusebox.spi.AttemptContext;
import feign.Client;
import feign.Request;
import feign.Response;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One attempt, ended on time. Feign has no way to cancel a request, so each client is stopped by what it does heed: the JDK's
 * by the guard's interrupt, Apache's and OkHttp by their socket timeouts, and the default client by closing its connection.
 */
final class TimedAttempt {
    /** How late the guard's timer may be on a busy machine. It decides what counts as a timeout, so a socket waits for it. */
    static final long TIMER_GRACE_MILLIS = 500;

    private static final long DISCONNECT_EVERY_MILLIS = 25;

    private static final Duration NO_LIMIT = Duration.ofMillis(Integer.MAX_VALUE);

    private final Signal cancelled = new Signal();
    private final Signal returned = new Signal();
    private final AttemptContext attempt;
    private final Request.Options own;
    private final @Nullable AttemptOptions cut;

    /** An attempt that may lose to a hedge must be abortable, also with no timeout. */
    TimedAttempt(AttemptContext attempt, Request.Options own, boolean hedged) {
        this.attempt = attempt;
        this.own = own;
        this.cut = attempt.remaining()
                .or(() -> hedged ? Optional.of(NO_LIMIT) : Optional.empty())
                .map(left -> new AttemptOptions(own, left))
                .orElse(null);
    }

    Reply send(Client client, Request request) throws IOException {
        attempt.onCancel(this::abort);
        Reply reply = Reply.of(execute(client, request), cut);
        if (cancelled.isSet()) {
            reply.close();
            throw new InterruptedIOException("The response came too late");
        }
        if (reply.body() != null && reply.needsWatch(request.httpMethod().name())) {
            reply.body().watch(attempt);
        }
        return reply;
    }

    private Response execute(Client client, Request request) throws IOException {
        try {
            return client.execute(request, cut == null ? own : cut);
        } catch (IOException e) {
            if (attempt.remaining().filter(Duration::isZero).isPresent()) {
                cancelled.await(TIMER_GRACE_MILLIS);
            }
            throw e;
        } finally {
            returned.set();
        }
    }

    /** Again and again, since a connection that is still being made ignores it, and a redirect makes another. */
    private void abort() {
        cancelled.set();
        while (cut != null && !returned.isSet() && !Thread.currentThread().isInterrupted()) {
            cut.disconnect();
            returned.await(DISCONNECT_EVERY_MILLIS);
        }
    }
}
