package dev.fusebox.quarkus.internal;

import dev.fusebox.Guard;
import dev.fusebox.spi.AdapterGuard;
import dev.fusebox.spi.AttemptContext;
import dev.fusebox.spi.HttpCalls;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import jakarta.interceptor.InvocationContext;
import jakarta.ws.rs.ProcessingException;
import jakarta.ws.rs.client.ClientRequestContext;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The attempts of one call of a REST client's method. Whether it may be repeated is decided from the request as it is sent. */
final class ClientAttempts implements Attempts {
    private static final String TOO_LATE = "The attempt ended before its request was sent";

    private final AtomicReference<@Nullable String> firstKey = new AtomicReference<>();
    private final InvocationContext invocation;
    private final ClientMethod method;
    private final boolean annotated;
    private final boolean hedged;
    private volatile @Nullable ClientExchange latest;
    private volatile int latestNumber;

    /** @param annotated whether its own annotation says if it is idempotent */
    ClientAttempts(InvocationContext invocation, ClientMethod method, boolean annotated, Guard guard) {
        this.hedged = AdapterGuard.of(guard).isHedging();
        this.invocation = invocation;
        this.method = method;
        this.annotated = annotated;
    }

    /** A view in which a drill's failure is what the client gives for a broken connection. */
    static Guard failingDrills(Guard guard, ClientMethod method) {
        Class<?> returned = method.declared().getReturnType();
        boolean blocks = returned != Uni.class && returned != Multi.class && !Calls.isStage(returned);
        return AdapterGuard.of(guard)
                .failingDrillsWith(injected -> blocks
                        ? new ProcessingException(HttpCalls.brokenConnection(injected))
                        : HttpCalls.brokenConnection(injected));
    }

    @Override
    public @Nullable Object make(AttemptContext attempt) {
        ClientExchange previous = latest;
        // A hedge has the number of the attempt that it runs beside.
        if (previous != null && attempt.number() > latestNumber) {
            previous.discard();
        }
        if (!method.repeatableBody()) {
            attempt.markNotIdempotent();
        }
        AwaitedKey awaited = new AwaitedKey(attempt);
        if (annotated || HttpCalls.isIdempotent(method.httpMethod(), false)) {
            awaited.complete(true);
        } else if (attempt.attach(awaited).isDone()) {
            throw new CancellationException(TOO_LATE);
        }
        ClientExchange exchange = new ClientExchange(
                attempt, request -> beforeSending(request, attempt, awaited), () -> awaited.cancel(true));
        latestNumber = attempt.number();
        latest = exchange;
        if (hedged) {
            attempt.onCancel(exchange::discard);
        }
        try {
            Object returned = ClientReturns.observe(invocation, exchange);
            return returned instanceof Multi<?> items ? new RespondingMulti(items, exchange.accepted()) : returned;
        } catch (ProcessingException e) {
            // The client has stopped waiting, but has neither ended its request nor kept the interrupt.
            if (e.getCause() instanceof InterruptedException) {
                exchange.abort();
                Thread.currentThread().interrupt();
            }
            throw e;
        }
    }

    private void beforeSending(ClientRequestContext request, AttemptContext attempt, AwaitedKey awaited) {
        String key = request.getHeaderString(HttpCalls.IDEMPOTENCY_KEY);
        // A filter may make up a key for each request, and a retry with another one would be a new order.
        if (key != null && !firstKey.compareAndSet(null, key)) {
            request.getHeaders().putSingle(HttpCalls.IDEMPOTENCY_KEY, firstKey.get());
        }
        boolean idempotent = annotated || HttpCalls.isIdempotent(request.getMethod(), key != null);
        if (!idempotent
                || (request.hasEntity()
                        && ClientMethod.isStream(request.getEntity().getClass()))) {
            attempt.markNotIdempotent();
        }
        if (key != null) {
            awaited.complete(true);
        }
        // In this order, a timeout either sees that there must be no retry, or keeps the request back.
        if (attempt.remaining().filter(left -> left.isZero()).isPresent()) {
            throw new CancellationException(TOO_LATE);
        }
    }
}
