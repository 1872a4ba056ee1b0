package dev.fusebox.controlplane.reporting.notification;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** The Events API v2 on loopback. It refuses whatever PagerDuty's documentation does not allow, and keeps alerts as PagerDuty does. */
final class PagerDutyMock implements AutoCloseable {
    static final String KEY = "0123456789abcdef0123456789abcdef";

    private static final int LARGEST_BODY = 512_000;
    private static final Set<String> FIELDS =
            Set.of("routing_key", "event_action", "dedup_key", "payload", "client", "client_url", "links", "images");
    private static final Set<String> PAYLOAD_FIELDS =
            Set.of("summary", "source", "severity", "timestamp", "component", "group", "class", "custom_details");

    /** In the order that they were accepted. */
    final List<JsonNode> events = new CopyOnWriteArrayList<>();

    final List<String> refusals = new CopyOnWriteArrayList<>();
    final Set<String> openAlerts = ConcurrentHashMap.newKeySet();

    /** So many of the next requests get a 429. */
    final AtomicInteger throttled = new AtomicInteger();

    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    PagerDutyMock() throws IOException {
        server.createContext("/v2/enqueue", exchange -> {
            exchange.sendResponseHeaders(answer(exchange), -1);
            exchange.close();
        });
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/v2/enqueue";
    }

    private int answer(HttpExchange exchange) throws IOException {
        byte[] body = exchange.getRequestBody().readAllBytes();
        if (throttled.getAndUpdate(left -> Math.max(0, left - 1)) > 0) {
            return 429;
        }
        JsonNode event = new ObjectMapper().readTree(body);
        try {
            assertThat(exchange.getRequestMethod()).isEqualTo("POST");
            assertThat(exchange.getRequestHeaders().getFirst("Content-Type")).isEqualTo("application/json");
            assertThat(body.length).isLessThanOrEqualTo(LARGEST_BODY);
            check(event);
        } catch (AssertionError | DateTimeException refusal) {
            refusals.add(refusal.getMessage());
            return 400;
        }
        if (event.path("event_action").asText().equals("trigger")) {
            openAlerts.add(event.path("dedup_key").asText());
        } else {
            openAlerts.remove(event.path("dedup_key").asText());
        }
        events.add(event);
        return 202;
    }

    private static void check(JsonNode event) {
        assertThat(event.fieldNames()).toIterable().isSubsetOf(FIELDS);
        assertThat(event.path("routing_key").textValue()).isEqualTo(KEY);
        assertThat(event.path("event_action").textValue()).isIn("trigger", "resolve");
        assertThat(event.path("dedup_key").textValue()).hasSizeBetween(1, 255);
        event.path("links")
                .forEach(link -> assertThat(link.path("href").textValue()).startsWith("http"));
        if (event.path("event_action").asText().equals("trigger")) {
            JsonNode payload = event.path("payload");
            assertThat(payload.fieldNames()).toIterable().isSubsetOf(PAYLOAD_FIELDS);
            assertThat(payload.path("summary").textValue()).hasSizeBetween(1, 1024);
            assertThat(payload.path("source").textValue()).isNotBlank();
            assertThat(payload.path("severity").textValue()).isIn("critical", "error", "warning", "info");
            assertThat(payload.path("custom_details").isObject()).isTrue();
            assertThat(Instant.parse(payload.path("timestamp").asText())).isNotNull();
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
