package dev.fusebox.spring;

import dev.fusebox.Fusebox;
import dev.fusebox.Guard;
import dev.fusebox.spi.AdapterGuard;
import dev.fusebox.spi.AttemptContext;
import dev.fusebox.spi.HttpCalls;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.web.reactive.function.client.ClientRequest;
import org.springframework.web.reactive.function.client.ClientResponse;
import org.springframework.web.reactive.function.client.ExchangeFilterFunction;
import org.springframework.web.reactive.function.client.ExchangeFunction;
import org.springframework.web.reactive.function.client.WebClient;
import org.springframework.web.reactive.function.client.WebClientRequestException;
import reactor.core.publisher.Mono;

/**
 * Puts each request of a {@link WebClient} under the policy of {@code host:port/METHOD template}. Thread-safe. A body that is a
 * value, a form or a file can be sent again. Any other, such as a {@code Flux}, is sent once, unless the request has the attribute
 * {@link #IDEMPOTENT}.
 */
public final class FuseboxExchangeFilter implements ExchangeFilterFunction {
    /** The attribute that, set to true, marks a request as safe to repeat, body and all. */
    public static final String IDEMPOTENT = "dev.fusebox.idempotent";

    private static final String TEMPLATE = WebClient.class.getName() + ".uriTemplate";

    private final Fusebox fusebox;
    private final Function<ClientRequest, @Nullable String> naming;

    private FuseboxExchangeFilter(Fusebox fusebox, Function<ClientRequest, @Nullable String> naming) {
        this.fusebox = Objects.requireNonNull(fusebox, "fusebox");
        this.naming = Objects.requireNonNull(naming, "naming");
    }

    public static FuseboxExchangeFilter of(Fusebox fusebox) {
        return new FuseboxExchangeFilter(
                fusebox,
                request -> HttpCalls.endpointAt(request.url(), request.method().name(), (String)
                        request.attributes().get(TEMPLATE)));
    }

    /** A copy that names endpoints this way. A request that is named null is not guarded. */
    public FuseboxExchangeFilter naming(Function<ClientRequest, @Nullable String> names) {
        return new FuseboxExchangeFilter(fusebox, names);
    }

    @Override
    public Mono<ClientResponse> filter(ClientRequest request, ExchangeFunction next) {
        String endpoint = naming.apply(request);
        if (endpoint == null) {
            return next.exchange(request);
        }
        String method = request.method().name();
        Guard guard = AdapterGuard.of(HttpCalls.guard(fusebox.guard(endpoint), method, isRepeatable(request)))
                .failingDrillsWith(injected -> new WebClientRequestException(
                        HttpCalls.brokenConnection(injected), request.method(), request.url(), request.headers()));
        Function<AttemptContext, Mono<WatchedExchange>> exchange = attempt -> Mono.defer(() -> next.exchange(request))
                .map(response -> new WatchedExchange(response, method, attempt));
        return ReactiveCalls.mono(AdapterGuard.of(guard), exchange, null)
                .doOnDiscard(WatchedExchange.class, WatchedExchange::close)
                .map(WatchedExchange::response);
    }

    private static boolean isRepeatable(ClientRequest request) {
        boolean keyed = request.headers().getFirst(HttpCalls.IDEMPOTENCY_KEY) != null;
        return request.attribute(IDEMPOTENT).equals(Optional.of(true))
                || (HttpCalls.isIdempotent(request.method().name(), keyed)
                        && RequestBodies.isRepeatable(request.body()));
    }
}
