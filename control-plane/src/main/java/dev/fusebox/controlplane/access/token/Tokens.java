package dev.fusebox.controlplane.access.token;

import dev.fusebox.controlplane.access.token.TokenRows.Row;
import dev.fusebox.controlplane.editing.revision.Lineages;
import dev.fusebox.controlplane.platform.store.DatabaseWatch;
import dev.fusebox.controlplane.platform.store.JobScheduler;
import dev.fusebox.controlplane.platform.store.ScheduledJob;
import dev.fusebox.internal.format.Choices;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;

/**
 * The tokens, in memory and by hash, so that checking one needs no database. The two that this server was started with are
 * valid unless they have been revoked, also in a database that has lost them.
 */
@Singleton
public class Tokens {
    private final Set<String> used = ConcurrentHashMap.newKeySet();
    private final Set<String> refused = ConcurrentHashMap.newKeySet();
    private final StartupHashes own;
    private final StartupTokens startup;
    private final RestoredTokens restored;
    private final TokenHistory history;
    private final TokenRows rows;
    private final Lineages lineages;
    private final Clock clock;
    private volatile Map<String, Row> known = Map.of();
    private volatile boolean databaseIsBehind;
    private volatile long seen;
    private volatile long loaded;

    Tokens(
            StartupHashes own,
            StartupTokens startup,
            RestoredTokens restored,
            TokenHistory history,
            TokenRows rows,
            Lineages lineages,
            Clock clock,
            DatabaseWatch database,
            JobScheduler jobs) {
        this.own = own;
        this.history = history;
        this.startup = startup;
        this.restored = restored;
        this.rows = rows;
        this.lineages = lineages;
        this.clock = clock;
        ScheduledJob reloading = jobs.add("load the tokens", Duration.ofSeconds(10), this::keepUp);
        database.watch(poll -> {
            seen = poll.tokens();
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

    /** Whether their token came from a backup, so that they may only read or report until an admin confirms it. */
    public boolean awaitsConfirmation(Caller caller) {
        String hash = caller.tokenHash();
        Row row = hash == null ? null : known.get(hash);
        return row != null && row.token().unconfirmed() && !own.both().contains(row.hash());
    }

    /** Empty if it has been revoked. */
    Optional<Caller> firstAdmin() {
        return findByHash(own.admin());
    }

    Optional<Caller> findByHash(String hash) {
        Row row = known.get(hash);
        if (row == null) {
            return Optional.empty();
        }
        Token token = row.token();
        if (row.revoked() || token.expiredBy(clock.instant())) {
            refused.add(hash);
            return Optional.empty();
        }
        used.add(hash);
        return Optional.of(
                new Caller(token.name(), token.role(), Limits.of(token.services(), token.dependencies()), hash));
    }

    /** Blocks. For a token that another replica may have made a moment ago. */
    Optional<Caller> findAfterReloading(String hash) {
        return findByHash(hash).or(() -> {
            reload();
            return findByHash(hash);
        });
    }

    /** A sentence for the holder of a token that was not found. Empty if nothing is known of it. */
    Optional<String> whyRefused(String hash) {
        return Optional.ofNullable(known.get(hash))
                .map(row ->
                        "The token " + row.token().name() + (row.revoked() ? " has been revoked." : " has expired."));
    }

    @Startup
    void start() {
        startup.registerBoth();
        startup.noteRegistered();
        reload();
    }

    synchronized void reload() {
        Map<String, Row> found = new HashMap<>();
        List<Row> stored = rows.load(own.both());
        stored.stream().filter(Row::revoked).forEach(row -> history.noteRevoked(row.hash()));
        stored.forEach(row -> found.put(row.hash(), new Row(row.hash(), history.wasRevoked(row.hash()), row.token())));
        databaseIsBehind = stored.stream().anyMatch(row -> !row.revoked() && history.wasRevoked(row.hash()))
                || own.both().stream().anyMatch(hash -> !found.containsKey(hash) && !history.wasRevoked(hash));
        found.computeIfAbsent(own.admin(), hash -> unstored(hash, Role.ADMIN));
        found.computeIfAbsent(own.agent(), hash -> unstored(hash, Role.AGENT));
        known = found;
    }

    private void keepUp() {
        long before = seen;
        reload();
        if (databaseIsBehind || restored.isRestoreNew()) {
            // A row that was written while a dump is being loaded would make that fail.
            if (!lineages.isWhole()) {
                return;
            }
            start();
        }
        loaded = before;
        write(used, rows::used);
        write(refused, rows::refused);
    }

    private void write(Set<String> noted, BiConsumer<List<String>, Instant> writer) {
        List<String> hashes = List.copyOf(noted);
        if (!hashes.isEmpty()) {
            writer.accept(hashes, clock.instant());
            hashes.forEach(noted::remove);
        }
    }

    private Row unstored(String hash, Role role) {
        return new Row(
                hash, history.wasRevoked(hash), Token.of(Choices.word(role), role, null, null, clock.instant(), null));
    }
}
