package dev.fusebox.quarkus.internal;

import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClientRequest;
import jakarta.ws.rs.client.ClientRequestContext;
import jakarta.ws.rs.client.ClientRequestFilter;
import jakarta.ws.rs.client.ClientResponseContext;
import org.eclipse.microprofile.rest.client.RestClientBuilder;
import org.jboss.resteasy.reactive.client.impl.ClientRequestContextImpl;
import org.jboss.resteasy.reactive.client.impl.PreservesThreadClientResponseFilter;
import org.jboss.resteasy.reactive.client.impl.VertxRequestCustomizingClientBuilder;

/** Shows a {@link ClientExchange} its request and its response. A request that has none passes untouched. */
final class ClientFilters {
    private static final String EXCHANGE = ClientExchange.class.getName();

    /** Runs before any filter can leave the thread that started the request. */
    private static final class First implements ClientRequestFilter {
        @Override
        public void filter(ClientRequestContext request) {
            ClientRequestContextImpl own = (ClientRequestContextImpl) request;
            ClientExchange exchange = ClientExchange.claim(own.getRestClientRequestContext());
            if (exchange == null) {
                own.getContext().removeLocal(EXCHANGE);
            } else {
                request.setProperty(EXCHANGE, exchange);
                own.getContext().putLocal(EXCHANGE, exchange);
            }
        }
    }

    /** Nearest to the wire: the last to see a request, and the first to see its response. */
    private static final class Last implements ClientRequestFilter, PreservesThreadClientResponseFilter {
        @Override
        public void filter(ClientRequestContext request) {
            if (request.getProperty(EXCHANGE) instanceof ClientExchange exchange) {
                exchange.filtered(request);
            }
        }

        @Override
        public void filter(ClientRequestContext request, ClientResponseContext response) {
            if (request.getProperty(EXCHANGE) instanceof ClientExchange exchange) {
                exchange.answered(response);
            }
        }
    }

    private ClientFilters() {}

    static void addTo(RestClientBuilder builder) {
        builder.register(new First(), Integer.MIN_VALUE).register(new Last(), Integer.MAX_VALUE);
        ((VertxRequestCustomizingClientBuilder<?>) builder).httpClientRequestCustomizer(ClientFilters::connected);
    }

    /** A request that was aborted while it waited for a connection is not sent, and gives the connection back. */
    private static void connected(HttpClientRequest request) {
        Context context = Vertx.currentContext();
        if (context != null && context.getLocal(EXCHANGE) instanceof ClientExchange exchange && exchange.isAborted()) {
            // Vert.x logs an error for a reset that nobody handles.
            request.exceptionHandler(reset -> {}).reset();
        }
    }
}
