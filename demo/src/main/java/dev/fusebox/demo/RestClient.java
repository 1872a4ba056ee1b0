package dev.fusebox.demo;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The two things that the demo asks of the REST API. */
final class RestClient {
    private static final Pattern SIGN_IN_PATH = Pattern.compile("/sign-in#code=\\w+");

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final String url;
    private final String token;

    RestClient(String url, String token) {
        this.url = url;
        this.token = token;
    }

    /** Leaves alone a policy that is there already, under this name (412) or for this endpoint (409). */
    void createPolicy(String name, String json) throws IOException, InterruptedException {
        send(
                request("/policies/" + name).header("If-None-Match", "*").PUT(BodyPublishers.ofString(json)),
                Set.of(201, 409, 412));
    }

    String signInPath() throws IOException, InterruptedException {
        Matcher path = SIGN_IN_PATH.matcher(send(request("/sign-in-links").POST(BodyPublishers.noBody()), Set.of(200)));
        if (!path.find()) {
            throw new IOException("the control plane gave no sign-in link");
        }
        return path.group();
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(url + "/api/v1" + path))
                .timeout(Duration.ofSeconds(30))
                .header("Authorization", "Bearer " + token)
                .header("Content-Type", "application/json");
    }

    private String send(HttpRequest.Builder request, Set<Integer> expected) throws IOException, InterruptedException {
        HttpResponse<String> response = http.send(request.build(), BodyHandlers.ofString());
        if (!expected.contains(response.statusCode())) {
            throw new IOException(response.uri() + " answered " + response.statusCode() + ": " + response.body());
        }
        return response.body();
    }
}
