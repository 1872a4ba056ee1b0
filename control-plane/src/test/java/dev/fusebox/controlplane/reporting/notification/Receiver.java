package dev.fusebox.controlplane.reporting.notification;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpServer;
import io.restassured.path.json.JsonPath;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;

/** A webhook's other end, on loopback. Other tests' messages come here too, and always get 200. */
final class Receiver implements AutoCloseable {
    record Received(String path, Headers headers, String body) {
        JsonPath json() {
            return JsonPath.from(body);
        }
    }

    private record Answer(String about, int status, String body) {}

    private final List<Received> received = new CopyOnWriteArrayList<>();
    private final Queue<Answer> answers = new LinkedBlockingQueue<>();
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    Receiver() throws IOException {
        server.createContext("/", exchange -> {
            String body = new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
            received.add(new Received(exchange.getRequestURI().getPath(), exchange.getRequestHeaders(), body));
            exchange.getResponseHeaders().add("Location", origin() + "/elsewhere");
            Answer next = answers.peek();
            Answer answer = next != null && body.contains(next.about()) ? answers.remove() : new Answer("", 200, "");
            exchange.sendResponseHeaders(answer.status(), 0);
            exchange.getResponseBody().write(answer.body().getBytes(StandardCharsets.UTF_8));
            exchange.close();
        });
        server.start();
    }

    /** For one message that holds this text. */
    void answer(String about, int status, String body) {
        answers.add(new Answer(about, status, body));
    }

    String origin() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    /** Tests share the server, so each looks only for its own names. */
    List<Received> about(String name) {
        return received.stream().filter(one -> one.body().contains(name)).toList();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
