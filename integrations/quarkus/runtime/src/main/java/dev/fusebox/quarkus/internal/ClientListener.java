package dev.fusebox.quarkus.internal;

import org.eclipse.microprofile.rest.client.RestClientBuilder;
import org.eclipse.microprofile.rest.client.spi.RestClientListener;

/** Adds the {@link ClientFilters} to each client of Quarkus's own. RESTEasy Classic finds this too, and is left alone. */
public final class ClientListener implements RestClientListener {
    @Override
    public void onNewClient(Class<?> client, RestClientBuilder builder) {
        if (builder.getClass().getName().startsWith("io.quarkus.rest.client.reactive.")) {
            ClientFilters.addTo(builder);
        }
    }
}
