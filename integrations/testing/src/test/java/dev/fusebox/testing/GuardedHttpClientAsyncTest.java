package dev.fusebox.testing;

import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.concurrent.Future;

class GuardedHttpClientAsyncTest extends GuardedHttpClientTest {
    @Override
    <T> HttpResponse<T> exchange(HttpRequest request, HttpResponse.BodyHandler<T> handler) throws Exception {
        return client().sendAsync(request, handler).get();
    }

    /** The JDK's futures pass a cancellation back to the exchange. */
    @Override
    protected Runnable start() {
        Future<Integer> status = client().sendAsync(request().build(), HttpResponse.BodyHandlers.discarding())
                .thenApply(HttpResponse::statusCode);
        return () -> status.cancel(true);
    }
}
