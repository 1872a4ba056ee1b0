package dev.fusebox.experiments.rig;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.fusebox.CallRejectedException;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A thread-per-request HTTP server on a free loopback port. Requests queue while all its threads are taken. */
public final class Server implements AutoCloseable {
    private static final String HOST = "127.0.0.1";
    private static final int BACKLOG = 1024;

    static {
        // Otherwise each body waits 40 ms for the acknowledgement of its headers.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        // Otherwise it closes connections that a client is about to use again.
        System.setProperty("sun.net.httpserver.maxIdleConnections", "10000");
    }

    private final Gauge busy = new Gauge();
    private final ExecutorService threads;
    private final HttpServer server;

    @SuppressWarnings("AddressSelection") // It is a literal address.
    public Server(int threadCount) throws IOException {
        threads = Executors.newFixedThreadPool(threadCount);
        server = HttpServer.create(new InetSocketAddress(HOST, 0), BACKLOG);
        server.setExecutor(threads);
        server.start();
    }

    public URI serve(String name, Handler handler) {
        server.createContext("/" + name, exchange -> answer(exchange, handler));
        return URI.create("http://" + HOST + ":" + server.getAddress().getPort() + "/" + name);
    }

    Gauge busyThreads() {
        return busy;
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    private void answer(HttpExchange exchange, Handler handler) throws IOException {
        int status = HttpURLConnection.HTTP_OK;
        String body = "unavailable";
        busy.enter();
        try {
            body = handler.handle();
        } catch (IOException | CallRejectedException | InterruptedException e) {
            // Only the closing of the server interrupts a handler, and then nobody is waiting for the answer.
            status = HttpURLConnection.HTTP_UNAVAILABLE;
        } finally {
            busy.leave();
        }
        byte[] bytes = body.getBytes(StandardCharsets.UTF_8);
        try (exchange) {
            exchange.sendResponseHeaders(status, bytes.length);
            exchange.getResponseBody().write(bytes);
        }
    }
}
