package dev.fusebox.experiments.rig;

import dev.fusebox.Guard;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import org.jspecify.annotations.Nullable;

/** The service's client for one dependency: through a guard, or bare in a run without Fusebox. */
public final class Dependency {
    private final HttpClient http;
    private final HttpRequest request;
    private final Gauge waiting;
    private final @Nullable Guard guard;

    Dependency(HttpClient http, URI uri, Gauge waiting, @Nullable Guard guard) {
        this.http = http;
        this.request = HttpRequest.newBuilder(uri).build();
        this.waiting = waiting;
        this.guard = guard;
    }

    public String fetch() throws IOException, InterruptedException {
        return guard == null ? send() : guard.call(this::send);
    }

    public String fetchOr(String fallback) throws IOException, InterruptedException {
        return guard == null ? send() : guard.call(this::send, failure -> fallback);
    }

    private String send() throws IOException, InterruptedException {
        waiting.enter();
        try {
            HttpResponse<String> response = http.send(request, BodyHandlers.ofString());
            if (response.statusCode() != HttpURLConnection.HTTP_OK) {
                throw new IOException(request.uri() + " answered " + response.statusCode());
            }
            return response.body();
        } finally {
            waiting.leave();
        }
    }
}
