package dev.fusebox.controlplane.access.token;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;

/** Counts each address's wrong tokens and codes on this replica, for a minute from the first. */
@Singleton
public class FailedAttempts {
    private static final int ALLOWED = 10;

    private final Cache<String, AtomicInteger> failures = Caffeine.newBuilder()
            .expireAfterWrite(Duration.ofMinutes(1))
            .maximumSize(10_000)
            .build();

    private final ClientAddresses addresses;

    public FailedAttempts(ClientAddresses addresses) {
        this.addresses = addresses;
    }

    public boolean tooMany(HttpServerRequest request) {
        AtomicInteger count = failures.getIfPresent(addresses.of(request));
        return count != null && count.get() >= ALLOWED;
    }

    public void add(HttpServerRequest request) {
        failures.get(addresses.of(request), first -> new AtomicInteger()).incrementAndGet();
    }

    void forgetAll() {
        failures.invalidateAll();
    }
}
