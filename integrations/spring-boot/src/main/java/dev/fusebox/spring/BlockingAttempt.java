package dev.fusebox.spring;

import dev.fusebox.spi.AttemptContext;
import dev.fusebox.spi.HttpReply;
import dev.fusebox.spi.PulledBody;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.lang.reflect.Method;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.http.client.ClientHttpRequest;
import org.springframework.http.client.ClientHttpResponse;
import org.springframework.util.ReflectionUtils;

/**
 * One attempt of a RestClient or a RestTemplate, and the way to abort it from another thread. An interrupt is not enough: it
 * stops neither Apache's client nor HttpURLConnection, and before Java 20 no read of a body from the JDK's client.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Nobody waits for the abort of a discarded response.
final class BlockingAttempt {
    private static final long DRAIN_MILLIS = 100;

    @FunctionalInterface
    interface Sender {
        ClientHttpResponse send(BlockingAttempt attempt) throws IOException;
    }

    /** What the attempt got. Closing it discards a response that the caller will never see. */
    record Reply(ClientHttpResponse response, int status, Runnable discard) implements HttpReply {
        @Override
        public @Nullable String header(String name) {
            return response.getHeaders().getFirst(name);
        }

        @Override
        public void close() {
            discard.run();
        }
    }

    private final AttemptContext context;
    private volatile Runnable cancel = () -> {};
    private volatile @Nullable ClientHttpResponse received;
    private volatile boolean aborted;

    /** HttpURLConnection does so in the background, once its body is closed. */
    private volatile boolean drainsByItself;

    BlockingAttempt(AttemptContext context) {
        this.context = context;
    }

    AttemptContext context() {
        return context;
    }

    Reply run(String method, Sender sender) throws IOException {
        context.onCancel(this::abort);
        Duration timeout = context.remaining().orElse(null);
        ClientHttpResponse response = sender.send(this);
        if (received == null) {
            received = Fields.innermost(response, ClientHttpResponse.class, "response");
        }
        try {
            Reply reply = new Reply(response, response.getStatusCode().value(), () -> discard(response));
            if (aborted || context.remaining().filter(Duration::isZero).isPresent()) {
                throw new InterruptedIOException("The response came too late");
            }
            if (!reply.needsWatch(method)) {
                return reply;
            }
            PulledBody reads = new PulledBody(context.watchBody(this::abort), () -> false);
            return new Reply(new WatchedResponse(response, reads, this::abort, timeout), reply.status(), () -> {
                reads.close();
                reply.close();
            });
        } catch (IOException | RuntimeException e) {
            abort();
            response.close();
            throw e;
        }
    }

    /** Sends the request at the end of the chain. */
    ClientHttpResponse execute(ClientHttpRequest request) throws IOException {
        ClientHttpRequest transport = Fields.innermost(request, ClientHttpRequest.class, "request");
        if (Fields.get(transport, "connection") instanceof HttpURLConnection connection) {
            return execute(request, connection);
        }
        cancelBy(cancelling(Fields.get(transport, "httpRequest")));
        return receive(request.execute());
    }

    private ClientHttpResponse execute(ClientHttpRequest request, HttpURLConnection connection) throws IOException {
        UrlConnectionTimeouts timeouts = new UrlConnectionTimeouts(connection, context);
        cancelBy(connection::disconnect);
        ClientHttpResponse response = request.execute();
        // After a request with a body, this is what waits for the headers.
        response.getStatusCode();
        cancel = () -> {};
        drainsByItself = true;
        return timeouts.restoredFor(receive(response), () -> aborted);
    }

    private void cancelBy(Runnable action) throws IOException {
        cancel = action;
        if (aborted) {
            throw new InterruptedIOException("The attempt was aborted");
        }
    }

    private ClientHttpResponse receive(ClientHttpResponse response) {
        received = Fields.innermost(response, ClientHttpResponse.class, "response");
        return response;
    }

    /** Closing a response reads the rest of its body, which keeps the connection, but may take for ever. */
    private void discard(ClientHttpResponse response) {
        if (drainsByItself) {
            abort();
        }
        CompletableFuture<Boolean> closed = new CompletableFuture<>();
        closed.orTimeout(DRAIN_MILLIS, TimeUnit.MILLISECONDS).exceptionallyAsync(late -> {
            abort();
            return false;
        });
        response.close();
        closed.complete(true);
    }

    /** Closing the response would not do: that waits for the rest of the body. */
    private void abort() {
        aborted = true;
        try {
            cancel.run();
            ClientHttpResponse response = received;
            if (response != null) {
                response.getBody().close();
            }
        } catch (IOException | RuntimeException e) {
            // The connection is broken, which is what was wanted.
        }
    }

    /** Apache's request can be cancelled. It is called by name, since the application may not have that library. */
    private static Runnable cancelling(@Nullable Object request) {
        Method cancel = request == null ? null : ReflectionUtils.findMethod(request.getClass(), "cancel");
        return cancel == null ? () -> {} : () -> ReflectionUtils.invokeMethod(cancel, request);
    }
}
