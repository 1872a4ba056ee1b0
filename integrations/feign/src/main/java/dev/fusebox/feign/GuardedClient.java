package dev.fusebox.feign;

import dev.fusebox.Guard;
import dev.fusebox.spi.AdapterGuard;
import dev.fusebox.spi.HttpCalls;
import feign.Client;
import feign.Request;
import feign.Response;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Sends each request through its guard. A load balancer inside it picks an instance for each attempt. */
final class GuardedClient implements Client {
    private final Client client;
    private final Function<Request, @Nullable Guard> guards;

    GuardedClient(Client client, Function<Request, @Nullable Guard> guards) {
        this.client = client;
        this.guards = guards;
    }

    @Override
    public Response execute(Request request, Request.Options options) throws IOException {
        Guard guard = guards.apply(request);
        if (guard == null) {
            return client.execute(request, options);
        }
        AdapterGuard view =
                AdapterGuard.of(HttpCalls.guard(guard, request.httpMethod().name(), isRepeatable(request)));
        return view.run(attempt -> new TimedAttempt(attempt, options, view.isHedging()).send(client, request), null)
                .response();
    }

    /** Feign's bodies are arrays, so any can be sent again. HttpURLConnection sends a GET that has one as a POST. */
    private static boolean isRepeatable(Request request) {
        boolean mayBecomePost = request.httpMethod() == Request.HttpMethod.GET && request.body() != null;
        boolean keyed = request.headers().getOrDefault(HttpCalls.IDEMPOTENCY_KEY, List.of()).stream()
                .anyMatch(key -> !key.isBlank());
        return HttpCalls.isIdempotent(
                mayBecomePost ? "POST" : request.httpMethod().name(), keyed);
    }
}
