package dev.fusebox.okhttp;

import dev.fusebox.spi.AttemptContext;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import okhttp3.Call;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;
import okhttp3.Response;
import okhttp3.ResponseBody;
import okio.Buffer;
import okio.ForwardingSource;
import okio.Okio;
import okio.Source;
import org.jspecify.annotations.Nullable;

/**
 * Makes each attempt of a hedged request as a call of its own, with the interceptors that come after the guard. A call carries one
 * request at a time, and cannot give up one attempt without giving up all.
 */
final class SeparateCalls {
    /** OkHttp tells nobody of a cancellation, so the caller's call is looked at while one of these waits. */
    private static final Executor SOON = CompletableFuture.delayedExecutor(50, TimeUnit.MILLISECONDS, Runnable::run);

    /** A call knows its client, but only through a method of an internal class. */
    private static final Optional<Method> CLIENT = ReadTimeouts.getterOfCall("getClient");

    @FunctionalInterface
    private interface Wait<T> {
        T run() throws IOException;
    }

    private final OkHttpClient client;
    private final List<Interceptor> later;
    private final Interceptor.Chain chain;
    private final Cancellation callers;

    private SeparateCalls(OkHttpClient client, List<Interceptor> later, Interceptor.Chain chain, Cancellation callers) {
        this.client = client;
        this.later = later;
        this.chain = chain;
        this.callers = callers;
    }

    /** Null if the guard is not one of the client's own interceptors, or the request opens a WebSocket. It is then not hedged. */
    static @Nullable SeparateCalls after(Interceptor guard, Interceptor.Chain chain, Cancellation callers)
            throws IOException {
        Method getter = CLIENT.filter(method -> method.getDeclaringClass().isInstance(chain.call()))
                .orElse(null);
        if (getter == null || chain.request().header("Upgrade") != null) {
            return null;
        }
        try {
            OkHttpClient client = (OkHttpClient) getter.invoke(chain.call());
            List<Interceptor> all = client.interceptors();
            return Collections.frequency(all, guard) == 1
                    ? new SeparateCalls(client, all.subList(all.indexOf(guard) + 1, all.size()), chain, callers)
                    : null;
        } catch (ReflectiveOperationException e) {
            throw new IOException("Could not find the call's client", e);
        }
    }

    TimedAttempt.Reply attempt(AttemptContext attempt) throws IOException {
        OkHttpClient.Builder builder = client.newBuilder()
                .callTimeout(callers.timeLeft())
                .connectTimeout(chain.connectTimeoutMillis(), TimeUnit.MILLISECONDS)
                .readTimeout(chain.readTimeoutMillis(), TimeUnit.MILLISECONDS)
                .writeTimeout(chain.writeTimeoutMillis(), TimeUnit.MILLISECONDS);
        builder.interceptors().clear();
        builder.interceptors().addAll(later);
        Call call = builder.build().newCall(chain.request());
        attempt.onCancel(call::cancel);
        Response response;
        try {
            response = followingCaller(call, call::execute);
        } catch (IOException e) {
            if (callers.isByCaller()) {
                attempt.abandon();
            } else if (chain.call().isCanceled()) {
                attempt.forbidRetry();
            }
            throw e;
        }
        return TimedAttempt.watched(new TimedAttempt.Reply(following(call, response)), attempt, call::cancel, callers);
    }

    private Response following(Call call, Response response) {
        ResponseBody body = response.body();
        if (body == null) {
            return response;
        }
        Source source = new ForwardingSource(body.source()) {
            @Override
            public long read(Buffer sink, long byteCount) throws IOException {
                return followingCaller(call, () -> super.read(sink, byteCount));
            }
        };
        return response.newBuilder()
                .body(ResponseBody.create(Okio.buffer(source), body.contentType(), body.contentLength()))
                .build();
    }

    private <T> T followingCaller(Call call, Wait<T> wait) throws IOException {
        AtomicBoolean over = new AtomicBoolean();
        look(call, over);
        try {
            return wait.run();
        } finally {
            over.set(true);
        }
    }

    private void look(Call call, AtomicBoolean over) {
        if (over.get()) {
            return;
        }
        if (chain.call().isCanceled()) {
            call.cancel();
        } else {
            SOON.execute(() -> look(call, over));
        }
    }
}
