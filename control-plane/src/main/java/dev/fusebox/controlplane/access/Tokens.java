package dev.fusebox.controlplane.access;

import dev.fusebox.controlplane.store.Chore;
import dev.fusebox.controlplane.store.Chores;
import dev.fusebox.controlplane.store.DatabaseWatch;
import dev.fusebox.internal.format.Choices;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.microprofile.config.Config;

/**
 * The tokens that are valid, in memory and by hash, so that checking one needs no database. The two that this server was
 * started with are valid unless they have been revoked, also in a database that has lost them.
 */
@Singleton
public class Tokens {
    private final Map<String, Token> first;
    private final String adminHash;
    private final Set<String> used = ConcurrentHashMap.newKeySet();
    private final TokenRows rows;
    private final Clock clock;
    private final Config config;
    private volatile Map<String, Token> known = Map.of();
    private volatile long seen;
    private volatile long loaded;

    Tokens(TokenRows rows, Clock clock, Config config, DatabaseWatch database, Chores chores) {
        this.rows = rows;
        this.clock = clock;
        this.config = config;
        adminHash = config.getValue("fusebox.admin-token-hash", String.class);
        first = Map.of(
                adminHash,
                firstToken(Role.ADMIN, clock),
                config.getValue("fusebox.agent-token-hash", String.class),
                firstToken(Role.AGENT, clock));
        Chore reloading = chores.add("load the tokens", Duration.ofSeconds(10), this::keepUp);
        database.watch(sighting -> {
            seen = sighting.tokens();
            if (seen != loaded) {
                reloading.nudge();
            }
        });
    }

    public Optional<Caller> find(String secret) {
        return findByHash(Secrets.hash(secret));
    }

    /** For a stream, which outlasts the check that let it in. */
    public boolean isStillValid(Caller caller) {
        return caller.tokenHash() == null || findByHash(caller.tokenHash()).isPresent();
    }

    /** Empty if it has been revoked. */
    Optional<Caller> firstAdmin() {
        return findByHash(adminHash);
    }

    Optional<Caller> findByHash(String hash) {
        Token token = known.get(hash);
        if (token == null || token.expiredBy(clock.instant())) {
            return Optional.empty();
        }
        used.add(hash);
        return Optional.of(new Caller(token.name(), token.role(), token.services(), hash));
    }

    /** Blocks. For a token that another replica may have made a moment ago. */
    Optional<Caller> findAfterReloading(String hash) {
        return findByHash(hash).or(() -> {
            reload();
            return findByHash(hash);
        });
    }

    @Startup
    void start() {
        first.forEach((hash, token) -> {
            rows.add(hash, token);
            // A generated one replaces nothing, or replicas with a data directory each would sign each other out.
            if (config.getOptionalValue("fusebox." + token.name() + "-token-set", Boolean.class)
                    .orElse(false)) {
                rows.replaceFirst(token.name(), hash);
            }
        });
        reload();
    }

    synchronized void reload() {
        Map<String, Token> valid = new HashMap<>(first);
        rows.all().forEach(row -> valid.compute(row.hash(), (hash, own) -> row.revoked() ? null : row.token()));
        known = valid;
    }

    private void keepUp() {
        long before = seen;
        reload();
        loaded = before;
        List<String> hashes = List.copyOf(used);
        if (!hashes.isEmpty()) {
            rows.used(hashes, clock.instant());
            hashes.forEach(used::remove);
        }
    }

    private static Token firstToken(Role role, Clock clock) {
        return new Token(UUID.randomUUID(), Choices.word(role), role, null, null, clock.instant(), null, null);
    }
}
