package dev.fusebox.controlplane.platform.api;

import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import jakarta.ws.rs.Priorities;
import jakarta.ws.rs.core.Response.Status;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;
import org.jboss.resteasy.reactive.server.spi.ResteasyReactiveContainerRequestContext;

/**
 * Reads each request's body into memory, within its limit. Large ones share a quarter of the heap and wait for their part of
 * it, so that together they cannot exhaust it. A small one, such as an override, never waits.
 */
@Singleton
class BodyReader {
    static final int PRIORITY = Priorities.USER + 1;

    private static final String BODY = BodyReader.class.getName();

    /** The heap that one byte of JSON can take, once it is parsed and checked. */
    private static final int HEAP_PER_BYTE = 20;

    /** A bulk route reads every saved policy, however small its body is. */
    private static final int LEAST_FOR_BULK = 2 << 20;

    /** Each holds one of the 200 threads that overrides need too. */
    private static final int MAX_WAITING = 100;

    private static final int MAX_WAIT_SECONDS = 30;

    private final int capacity =
            (int) Math.min(Integer.MAX_VALUE, Runtime.getRuntime().maxMemory() / 4 / HEAP_PER_BYTE);
    private final Semaphore freeBytes = new Semaphore(capacity, true);

    /** Empty for a request that only reads. */
    static byte[] bodyOf(RoutingContext request) {
        return request.get(BODY, new byte[0]);
    }

    static boolean onlyReads(RoutingContext request) {
        return Set.of("GET", "HEAD", "OPTIONS")
                .contains(request.request().method().name());
    }

    @ServerRequestFilter(priority = PRIORITY)
    void read(ResteasyReactiveContainerRequestContext context, RoutingContext request) {
        if (onlyReads(request)) {
            return;
        }
        int limit = BodyLimits.of(request);
        try (InputStream stream = context.getEntityStream()) {
            byte[] body = stream.readNBytes(BodyLimits.SMALL + 1);
            if (limit == BodyLimits.BULK || (body.length > BodyLimits.SMALL && body.length <= limit)) {
                long length = BodyLimits.announcedLength(request).orElse(limit);
                int reserved = reserve(limit == BodyLimits.BULK ? Math.max(length, LEAST_FOR_BULK) : length);
                context.getServerRequestContext().registerCompletionCallback(failure -> freeBytes.release(reserved));
                body = new SequenceInputStream(new ByteArrayInputStream(body), stream).readNBytes(limit + 1);
            }
            if (body.length > limit) {
                throw BodyLimits.exceeded(limit);
            }
            request.put(BODY, body);
            context.setEntityStream(new ByteArrayInputStream(body));
        } catch (IOException e) {
            throw new ProblemException(Status.BAD_REQUEST, "The request body was cut off: " + e.getMessage());
        }
    }

    private int reserve(long length) {
        int bytes = (int) Math.min(length, capacity);
        try {
            if (freeBytes.getQueueLength() < MAX_WAITING
                    && freeBytes.tryAcquire(bytes, MAX_WAIT_SECONDS, TimeUnit.SECONDS)) {
                return bytes;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        throw new ProblemException(
                Status.SERVICE_UNAVAILABLE,
                "The server is busy with other large requests, and did nothing with this one; try again shortly.");
    }
}
