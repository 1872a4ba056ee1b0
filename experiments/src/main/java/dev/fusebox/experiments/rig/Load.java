package dev.fusebox.experiments.rig;

import java.net.HttpURLConnection;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Requests to one route at a steady rate. The loop is open: each is sent when due, whatever became of the others. */
final class Load {
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private final List<CompletableFuture<Answer>> sent = new ArrayList<>();
    private final HttpClient http;
    private final Stopwatch stopwatch;
    private final String route;
    private final HttpRequest request;
    private final double perSecond;

    Load(HttpClient http, Stopwatch stopwatch, String route, URI uri, int perSecond) {
        this.http = http;
        this.stopwatch = stopwatch;
        this.route = route;
        this.request = HttpRequest.newBuilder(uri).timeout(PATIENCE).build();
        this.perSecond = perSecond;
    }

    void sendThoseDueBy(double seconds) {
        while (nextDue() <= seconds) {
            sent.add(send(nextDue()));
        }
    }

    List<Answer> awaitAnswers() {
        return sent.stream().map(CompletableFuture::join).toList();
    }

    private double nextDue() {
        return sent.size() / perSecond;
    }

    private CompletableFuture<Answer> send(double due) {
        double started = stopwatch.seconds();
        return http.sendAsync(request, BodyHandlers.ofString()).handle((response, failure) -> {
            boolean served = failure == null && response.statusCode() == HttpURLConnection.HTTP_OK;
            double millis = (stopwatch.seconds() - started) * 1000;
            return new Answer(route, due, millis, served ? response.body() : null);
        });
    }
}
