package dev.fusebox.controlplane.platform.live;

import static dev.fusebox.controlplane.Api.savePolicy;
import static dev.fusebox.controlplane.Api.unique;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.controlplane.Api;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.RestAssured;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Iterator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@QuarkusTest
@Timeout(60)
class StreamTest {

    @Test
    void itNamesWhatHasChangedAndBeatsWhenNothingHas() throws Exception {
        HttpRequest request = HttpRequest.newBuilder(
                        URI.create("http://127.0.0.1:" + RestAssured.port + "/api/v1/stream"))
                .header("Authorization", "Bearer " + Api.ADMIN_TOKEN)
                .build();
        HttpResponse<Stream<String>> response =
                HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofLines());
        assertThat(response.headers().firstValue("X-Accel-Buffering")).contains("no");

        try (Stream<String> lines = response.body()) {
            Iterator<String> events = lines.iterator();
            assertThat(events.next()).contains("policies", "circuits");
            skipTo(events, "[]");

            savePolicy(unique("policy"), unique("service"), 10);

            assertThat(skipTo(events, "policies")).startsWith("data:{\"changed\":[");
        }
    }

    private static String skipTo(Iterator<String> lines, String text) {
        String line = lines.next();
        return line.contains(text) ? line : skipTo(lines, text);
    }
}
