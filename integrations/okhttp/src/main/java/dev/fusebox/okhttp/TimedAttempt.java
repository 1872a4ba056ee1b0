package dev.fusebox.okhttp;

import dev.fusebox.spi.AttemptContext;
import dev.fusebox.spi.HttpReply;
import dev.fusebox.spi.PulledBody;
import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import okhttp3.Interceptor;
import okhttp3.RequestBody;
import okhttp3.Response;
import okhttp3.ResponseBody;
import org.jspecify.annotations.Nullable;

/**
 * One attempt, ended on time. An interrupt does not end a read from a socket, and a call that has been cancelled cannot be
 * retried. So the socket's timeouts are cut to the attempt's time until the headers have come, and the call is cancelled only
 * if they fail to end it.
 */
final class TimedAttempt {
    /** So that the guard's timer comes first, and it counts as a timeout. */
    private static final long SLACK_MILLIS = 25;

    private static final long GRACE_MILLIS = 250;

    record Reply(Response response) implements HttpReply {
        @Override
        public int status() {
            return response.code();
        }

        @Override
        public @Nullable String header(String name) {
            return response.header(name);
        }

        @Override
        public void close() {
            ResponseBody body = response.body();
            if (body != null) {
                body.close();
            }
        }
    }

    private final CountDownLatch ended = new CountDownLatch(1);
    private final Interceptor.Chain chain;
    private final AttemptContext attempt;
    private final Cancellation cancellation;

    TimedAttempt(Interceptor.Chain chain, AttemptContext attempt, Cancellation cancellation) {
        this.chain = chain;
        this.attempt = attempt;
        this.cancellation = cancellation;
    }

    Reply run() throws IOException {
        attempt.onCancel(this::cancelUnlessItEnds);
        try {
            return watched(new Reply(proceed()), attempt, cancellation::cancel, cancellation);
        } catch (IOException e) {
            if (cancellation.isByCaller()) {
                attempt.abandon();
            } else if (chain.call().isCanceled()) {
                attempt.forbidRetry();
            }
            throw e;
        } finally {
            ended.countDown();
        }
    }

    private Response proceed() throws IOException {
        int ownRead = chain.readTimeoutMillis();
        int read = ReadTimeouts.canBeRestored(chain.call()) ? cut(ownRead) : ownRead;
        // A duplex body is still being written when the attempt has ended.
        RequestBody body = chain.request().body();
        int write = body != null && body.isDuplex() ? chain.writeTimeoutMillis() : cut(chain.writeTimeoutMillis());
        Response response = chain.withConnectTimeout(cut(chain.connectTimeoutMillis()), TimeUnit.MILLISECONDS)
                .withWriteTimeout(write, TimeUnit.MILLISECONDS)
                .withReadTimeout(read, TimeUnit.MILLISECONDS)
                .proceed(chain.request());
        if (read != ownRead) {
            try {
                ReadTimeouts.restore(chain.call(), response, read, ownRead);
            } catch (IOException e) {
                new Reply(response).close();
                throw e;
            }
        }
        return response;
    }

    static Reply watched(Reply reply, AttemptContext attempt, Runnable abort, Cancellation cancellation) {
        ResponseBody body = reply.response().body();
        if (body == null || !reply.needsWatch(reply.response().request().method())) {
            return reply;
        }
        PulledBody reads = new PulledBody(attempt.watchBody(abort), cancellation::isByCaller);
        return new Reply(reply.response()
                .newBuilder()
                .body(WatchedSource.of(body, reads))
                .build());
    }

    /** Zero is OkHttp's word for no limit. */
    private int cut(int ownMillis) {
        long own = ownMillis == 0 ? Integer.MAX_VALUE : ownMillis;
        return attempt.remaining()
                .map(left -> (int) Math.min(own, left.toMillis() + SLACK_MILLIS))
                .orElse(ownMillis);
    }

    private void cancelUnlessItEnds() {
        try {
            if (!ended.await(GRACE_MILLIS, TimeUnit.MILLISECONDS)) {
                attempt.forbidRetry();
                cancellation.cancel();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
