package dev.fusebox.demo;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.net.URI;
import java.util.Locale;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Something that the shop calls: a real HTTP server, which can be made slow or made to fail, and may have a quota, few workers or a slow tail. */
final class Dependency implements AutoCloseable {
    private static final long SLOW_MILLIS = 3000;
    private static final long TAIL_MILLIS = 1000;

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

    private final LoopbackServer server;
    private volatile @Nullable Quota quota;
    private volatile @Nullable Capacity capacity;
    private volatile double slowShare;
    private volatile Health health = Health.HEALTHY;

    Dependency(String name, long usualMillis, double usuallyFailing) throws IOException {

        this.name = name;
        this.usualMillis = usualMillis;
        this.usuallyFailing = usuallyFailing;

        this.server = new LoopbackServer(this::answer);
    }

    Dependency with(Quota limit) {
        quota = limit;
        return this;
    }

    Dependency with(Capacity workers) {
        capacity = workers;
        return this;
    }

    /** This share of its calls takes a second. */
    Dependency withSlowTail(double share) {
        slowShare = share;
        return this;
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
            work(now == Health.SLOW ? SLOW_MILLIS : usualTime());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        boolean fails = now == Health.FAILING || ThreadLocalRandom.current().nextDouble() < usuallyFailing;
        LoopbackServer.respond(exchange, fails ? 503 : 200, "text/plain", name + " is " + now.word());
    }

    private long usualTime() {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        return random.nextDouble() < slowShare ? TAIL_MILLIS : random.nextLong(usualMillis / 2, usualMillis * 3 / 2);
    }

    private void work(long millis) throws InterruptedException {
        Capacity workers = capacity;
        if (workers != null) {
            workers.enter();
        }
        try {
            Thread.sleep(millis);
        } finally {
            if (workers != null) {
                workers.leave();
            }
        }
    }
}
