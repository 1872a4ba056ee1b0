package dev.fusebox;

import dev.fusebox.internal.http.Exchange;
import dev.fusebox.spi.HttpCalls;
import java.io.IOException;
import java.net.Authenticator;
import java.net.CookieHandler;
import java.net.ProxySelector;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.WebSocket;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/**
 * The JDK's client, with each request under the policy of {@code host:port/METHOD}. Thread-safe. It does not own the client
 * that it wraps, so close that one. WebSockets are not guarded.
 *
 * <pre>{@code
 * HttpClient http = GuardedHttpClient.of(fusebox, HttpClient.newHttpClient());
 * }</pre>
 */
@NullMarked
public final class GuardedHttpClient extends HttpClient {
    private final Fusebox fusebox;
    private final HttpClient client;
    private final Function<HttpRequest, @Nullable String> naming;

    private GuardedHttpClient(Fusebox fusebox, HttpClient client, Function<HttpRequest, @Nullable String> naming) {
        this.fusebox = Objects.requireNonNull(fusebox, "fusebox");
        this.client = Objects.requireNonNull(client, "client");
        this.naming = Objects.requireNonNull(naming, "naming");
    }

    public static GuardedHttpClient of(Fusebox fusebox, HttpClient client) {
        return new GuardedHttpClient(
                fusebox, client, request -> HttpCalls.endpointAt(request.uri(), request.method(), null));
    }

    /** A copy that names endpoints this way. A request that is named null is not guarded. */
    public GuardedHttpClient naming(Function<HttpRequest, @Nullable String> names) {
        return new GuardedHttpClient(fusebox, client, names);
    }

    @Override
    public <T> HttpResponse<T> send(HttpRequest request, HttpResponse.BodyHandler<T> handler)
            throws IOException, InterruptedException {
        String endpoint = naming.apply(request);
        return endpoint == null
                ? client.send(request, handler)
                : new Exchange<>(fusebox.guard(endpoint), client, request, handler).send();
    }

    @Override
    public <T> CompletableFuture<HttpResponse<T>> sendAsync(HttpRequest request, HttpResponse.BodyHandler<T> handler) {
        return sendAsync(request, handler, null);
    }

    @Override
    public <T> CompletableFuture<HttpResponse<T>> sendAsync(
            HttpRequest request,
            HttpResponse.BodyHandler<T> handler,
            HttpResponse.@Nullable PushPromiseHandler<T> pushes) {
        String endpoint = naming.apply(request);
        return endpoint == null
                ? client.sendAsync(request, handler, pushes)
                : new Exchange<>(fusebox.guard(endpoint), client, request, handler).sendAsync(pushes);
    }

    @Override
    public Optional<CookieHandler> cookieHandler() {
        return client.cookieHandler();
    }

    @Override
    public Optional<Duration> connectTimeout() {
        return client.connectTimeout();
    }

    @Override
    public Redirect followRedirects() {
        return client.followRedirects();
    }

    @Override
    public Optional<ProxySelector> proxy() {
        return client.proxy();
    }

    @Override
    public SSLContext sslContext() {
        return client.sslContext();
    }

    @Override
    public SSLParameters sslParameters() {
        return client.sslParameters();
    }

    @Override
    public Optional<Authenticator> authenticator() {
        return client.authenticator();
    }

    @Override
    public Version version() {
        return client.version();
    }

    @Override
    public Optional<Executor> executor() {
        return client.executor();
    }

    @Override
    public WebSocket.Builder newWebSocketBuilder() {
        return client.newWebSocketBuilder();
    }
}
