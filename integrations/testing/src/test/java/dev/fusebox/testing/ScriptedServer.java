package dev.fusebox.testing;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** HTTP/1.1 on loopback. It gives each request the next answer of its script, and the last one from then on. */
public final class ScriptedServer implements AutoCloseable {
    public static final int HANG = -1;
    public static final int STALL = -2;

    /** A success whose connection is lost in the middle of its chunked body, on {@link #resume}. */
    public static final int BREAK = -3;

    /** Chunked JSON that pauses after {@link #FIRST} until {@link #resume}, and ends with {@link #LAST}. */
    public static final int PAUSED_JSON = -4;

    /** The same, as a stream of events. */
    public static final int PAUSED_EVENTS = -5;

    /** A 503 whose body never ends. */
    public static final int ENDLESS_ERROR = -6;

    /** A 503 whose body stalls. */
    public static final int STALLED_ERROR = -7;

    /** A success whose body is {@link #HUGE_BYTES} long. */
    public static final int HUGE = -8;

    public static final long HUGE_BYTES = 500L << 20;
    public static final String FIRST = "first";
    public static final String LAST = "last";

    /** A success whose body is more than a socket's buffers hold. */
    public static final int LARGE = 203;

    /** A Retry-After of null is not sent. */
    public record Answer(int status, String retryAfter) {}

    /** The method and the body of each. */
    public final List<String> requests = new CopyOnWriteArrayList<>();

    /** How many bytes of requests' bodies have come so far. */
    public final AtomicLong received = new AtomicLong();

    private final CountDownLatch resumed = new CountDownLatch(1);
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server;
    private final int port;
    private volatile List<Answer> script = List.of();

    static {
        // Otherwise each body waits for the acknowledgement of its headers.
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    public ScriptedServer() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        port = server.getAddress().getPort();
        server.setExecutor(threads);
        server.createContext("/", this::answer);
        server.start();
    }

    public void answers(int... statuses) {
        answers(IntStream.of(statuses)
                .mapToObj(status -> new Answer(status, null))
                .toArray(Answer[]::new));
    }

    public void answers(Answer... answers) {
        requests.clear();
        script = List.of(answers);
    }

    public String origin() {
        return "http://" + authority();
    }

    public String authority() {
        return "127.0.0.1:" + port;
    }

    /** Ends every pause, stall and hang, now and from now on. */
    public void resume() {
        resumed.countDown();
    }

    /** Long enough that a client which does not read it keeps its connection. */
    public static String bodyOf(int status) {
        return (status + " ").repeat(status == LARGE ? 700_000 : 20_000);
    }

    @Override
    public void close() {
        resume();
        server.stop(0);
        threads.shutdown();
    }

    /** An exception leaves the exchange open, and the server then drops the connection. */
    private void answer(HttpExchange exchange) throws IOException {
        String request = (exchange.getRequestMethod() + " " + startOf(exchange.getRequestBody())).strip();
        requests.add(request);
        Answer answer = script.get(Math.min(requests.size(), script.size()) - 1);
        exchange.getResponseHeaders().set("Content-Type", contentTypeOf(answer.status()));
        if (answer.retryAfter() != null) {
            exchange.getResponseHeaders().set("Retry-After", answer.retryAfter());
        }
        try {
            send(exchange, answer.status());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        exchange.close();
    }

    private void send(HttpExchange exchange, int status) throws IOException, InterruptedException {
        OutputStream body = exchange.getResponseBody();
        switch (status) {
            case HANG -> resumed.await();
            case STALL, STALLED_ERROR -> {
                exchange.sendResponseHeaders(status == STALL ? 200 : 503, 1000);
                flush(body, FIRST);
                resumed.await();
            }
            case BREAK -> {
                exchange.sendResponseHeaders(200, 0);
                flush(body, FIRST);
                resumed.await();
                throw new IOException("Scripted");
            }
            case PAUSED_JSON, PAUSED_EVENTS -> {
                exchange.sendResponseHeaders(200, 0);
                flush(body, FIRST);
                resumed.await();
                flush(body, LAST);
            }
            case ENDLESS_ERROR -> {
                exchange.sendResponseHeaders(503, 0);
                new Zeros(Long.MAX_VALUE).transferTo(body);
            }
            case HUGE -> {
                exchange.sendResponseHeaders(200, HUGE_BYTES);
                new Zeros(HUGE_BYTES).transferTo(body);
            }
            default -> {
                exchange.sendResponseHeaders(status, bodyOf(status).length());
                flush(body, bodyOf(status));
            }
        }
    }

    /** Reads all of it, and returns the text of a short one. */
    private String startOf(InputStream body) throws IOException {
        byte[] start = body.readNBytes(100);
        received.addAndGet(start.length);
        received.addAndGet(body.transferTo(OutputStream.nullOutputStream()));
        return new String(start, StandardCharsets.UTF_8);
    }

    private static String contentTypeOf(int status) {
        return switch (status) {
            case PAUSED_JSON -> "application/json";
            case PAUSED_EVENTS -> "text/event-stream";
            default -> "text/plain";
        };
    }

    private static void flush(OutputStream body, String text) throws IOException {
        body.write(text.getBytes(StandardCharsets.UTF_8));
        body.flush();
    }
}
