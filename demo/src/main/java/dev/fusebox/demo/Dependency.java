package dev.fusebox.demo;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.net.URI;
import java.util.Locale;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Something that the shop calls: a real HTTP server, which can be made slow or made to fail, and may have a quota. */
final class Dependency implements AutoCloseable {
    private static final long SLOW_MILLIS = 3000;

    enum Health {
        HEALTHY,
        SLOW,
        FAILING;

        String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private final String name;
    private final long usualMillis;
    private final double usuallyFailing;
    private final @Nullable Quota quota;
    private final LoopbackServer server;
    private volatile Health health = Health.HEALTHY;

    Dependency(String name, long usualMillis, double usuallyFailing) throws IOException {
        this(name, usualMillis, usuallyFailing, null);
    }

    Dependency(String name, long usualMillis, double usuallyFailing, @Nullable Quota quota) throws IOException {
        this.name = name;
        this.usualMillis = usualMillis;
        this.usuallyFailing = usuallyFailing;
        this.quota = quota;
        this.server = new LoopbackServer(this::answer);
    }

    String name() {
        return name;
    }

    Health health() {
        return health;
    }

    void become(Health newHealth) {
        health = newHealth;
    }

    URI uri(String operation) {
        return URI.create(server.url() + "/" + operation);
    }

    @Override
    public void close() {
        server.close();
    }

    private void answer(HttpExchange exchange) throws IOException {
        if (quota != null && !quota.admit()) {
            exchange.getResponseHeaders().set("Retry-After", String.valueOf(quota.secondsUntilRenewed()));
            LoopbackServer.respond(exchange, 429, "text/plain", "The quota of " + name + " is used up");
            return;
        }
        Health now = health;
        try {
            Thread.sleep(
                    now == Health.SLOW
                            ? SLOW_MILLIS
                            : ThreadLocalRandom.current().nextLong(usualMillis / 2, usualMillis * 3 / 2));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        boolean fails = now == Health.FAILING || ThreadLocalRandom.current().nextDouble() < usuallyFailing;
        LoopbackServer.respond(exchange, fails ? 503 : 200, "text/plain", name + " is " + now.word());
    }
}
