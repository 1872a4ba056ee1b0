package dev.fusebox.okhttp;

import dev.fusebox.CallRejectedException;
import dev.fusebox.CallTimeoutException;
import dev.fusebox.Fusebox;
import dev.fusebox.Guard;
import dev.fusebox.spi.AdapterGuard;
import dev.fusebox.spi.HttpCalls;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import okhttp3.Interceptor;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/**
 * An application interceptor that puts each request under the policy of {@code host:port/METHOD}. Thread-safe. OkHttp lets
 * an interceptor throw only an {@link IOException}, so a rejection or a timeout is the cause of one.
 */
public final class FuseboxInterceptor implements Interceptor {
    private final Fusebox fusebox;
    private final Function<Request, @Nullable String> naming;

    private FuseboxInterceptor(Fusebox fusebox, Function<Request, @Nullable String> naming) {
        this.fusebox = Objects.requireNonNull(fusebox, "fusebox");
        this.naming = Objects.requireNonNull(naming, "naming");
    }

    public static FuseboxInterceptor of(Fusebox fusebox) {
        return new FuseboxInterceptor(
                fusebox, request -> HttpCalls.endpointAt(request.url().uri(), request.method(), null));
    }

    /** A copy that names endpoints this way. A request that is named null is not guarded. */
    public FuseboxInterceptor naming(Function<Request, @Nullable String> names) {
        return new FuseboxInterceptor(fusebox, names);
    }

    @Override
    public Response intercept(Chain chain) throws IOException {
        Request request = chain.request();
        String endpoint = naming.apply(request);
        if (endpoint == null) {
            return chain.proceed(request);
        }
        Cancellation cancellation = new Cancellation(chain.call());
        Guard plain = fusebox.guard(endpoint);
        boolean repeatable = isRepeatable(request);
        AdapterGuard hedged = AdapterGuard.of(HttpCalls.guard(plain, request.method(), repeatable));
        SeparateCalls separate =
                hedged.isHedging() && !hedged.callerIsPinned() ? SeparateCalls.after(this, chain, cancellation) : null;
        try {
            TimedAttempt.Reply reply = separate != null
                    ? hedged.run(separate::attempt, null)
                    : AdapterGuard.of(HttpCalls.guard(plain, repeatable))
                            .run(attempt -> new TimedAttempt(chain, attempt, cancellation).run(), null);
            return reply.response();
        } catch (CallRejectedException e) {
            throw new IOException(e.getMessage(), e);
        } catch (CallTimeoutException | CancellationException e) {
            throw interrupted(e);
        }
    }

    /** OkHttp's own timeouts are of this type too. */
    static IOException interrupted(RuntimeException cause) {
        return (IOException) new InterruptedIOException(cause.getMessage()).initCause(cause);
    }

    private static boolean isRepeatable(Request request) {
        RequestBody body = request.body();
        return HttpCalls.isIdempotent(request.method(), request.header(HttpCalls.IDEMPOTENCY_KEY) != null)
                && (body == null || !(body.isOneShot() || body.isDuplex()));
    }
}
