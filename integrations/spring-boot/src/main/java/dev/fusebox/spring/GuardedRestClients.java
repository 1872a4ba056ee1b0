package dev.fusebox.spring;

import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.springframework.web.client.RestClient;

/**
 * Keeps a RestClient's guard in its place, and its uploads streaming. That is done as the client is built, since only then is it
 * known which interceptors and which factory the application has given it.
 */
final class GuardedRestClients {
    private GuardedRestClients() {}

    /** One with no guard builds its clients as it always did. */
    static RestClient.Builder builder(RestClient.Builder builder, @Nullable FuseboxRequestInterceptor automatic) {
        return ClientProxy.of(RestClient.Builder.class, builder, "build", finished -> {
            // On a copy, since even an empty list of interceptors makes a client buffer.
            AtomicBoolean guarded = new AtomicBoolean();
            RestClient.Builder copy = finished.clone()
                    .requestInterceptors(chain ->
                            guarded.set(GuardOrder.arrange(chain, FuseboxRequestInterceptor.class, automatic)));
            return guarded.get() ? client(copy.build(), automatic) : finished.build();
        });
    }

    /** One with no guard is returned as it is. */
    static RestClient client(RestClient client, @Nullable FuseboxRequestInterceptor automatic) {
        return StreamingRequestFactory.installIn(client)
                ? ClientProxy.of(RestClient.class, client, "mutate", built -> builder(built.mutate(), automatic))
                : client;
    }
}
