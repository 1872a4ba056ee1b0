package dev.fusebox.controlplane.platform.api;

import dev.fusebox.controlplane.platform.store.JobScheduler;
import dev.fusebox.controlplane.platform.store.SecretKeys;
import dev.fusebox.controlplane.platform.store.Sql;
import io.quarkus.runtime.Startup;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response.Status;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Base64;
import java.util.Optional;
import java.util.UUID;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** Remembers for a day which writes were made under an {@code Idempotency-Key}, and their replies. */
@Startup
@Singleton
public class IdempotencyKeys {
    private static final String ATTEMPT = Attempt.class.getName();

    /** One sending of a request that has a key. Both texts are digests. */
    record Attempt(String key, String request, UUID id) {}

    /** A write that was made. Its reply is null until it is stored, and for good if its server died before that. */
    record Made(
            String request,
            UUID attempt,
            @Nullable String reply,
            @Nullable String keyId) {}

    private final CurrentRequest current;
    private final SecretKeys keys;
    private final Sql sql;

    IdempotencyKeys(CurrentRequest current, SecretKeys keys, Sql sql, JobScheduler jobs) {
        this.current = current;
        this.keys = keys;
        this.sql = sql;
        jobs.add(
                "forget old idempotency keys",
                Duration.ofMinutes(10),
                () -> sql.update("delete from idempotency_key where created_at < now() - interval '1 day'"));
    }

    /**
     * Call it inside a write. The request's key, if it has one, commits with the write. If another attempt has made the write
     * meanwhile, this one is rolled back.
     */
    public void claim() {
        Attempt attempt = current.get().flatMap(IdempotencyKeys::attemptOf).orElse(null);
        if (attempt != null && sql.update("""
                insert into idempotency_key (id, request, attempt) values (?, ?, ?)
                on conflict (id) do update set attempt = excluded.attempt where idempotency_key.attempt = excluded.attempt
                """, attempt.key(), attempt.request(), attempt.id()) == 0) {
            throw madeAlready();
        }
    }

    static ProblemException madeAlready() {
        return new ProblemException(
                Status.CONFLICT,
                "This change was made already, by an earlier attempt whose answer is lost. It was not made again.",
                IdempotencyFilter.HEADER);
    }

    static void begin(RoutingContext request, Attempt attempt) {
        request.put(ATTEMPT, attempt);
    }

    static Optional<Attempt> attemptOf(RoutingContext request) {
        return Optional.ofNullable(request.get(ATTEMPT));
    }

    Optional<Made> find(Attempt attempt) {
        return sql
                .queryPromptly(
                        Made.class,
                        "select request, attempt, reply, key_id as \"keyId\" from idempotency_key where id = ?",
                        attempt.key())
                .stream()
                .findFirst();
    }

    /** Empty too if it is under a key that this server lacks. */
    Optional<String> replyOf(Made made) {
        return made.reply() != null && made.keyId() != null && keys.ids().contains(made.keyId())
                ? Optional.of(expand(keys.decrypt(made.keyId(), made.reply())))
                : Optional.empty();
    }

    void storeReply(Attempt attempt, String reply) {
        sql.update(
                "update idempotency_key set reply = ?, key_id = ? where id = ?",
                keys.encrypt(compress(reply)),
                keys.currentId(),
                attempt.key());
    }

    /** The reply to a large apply has megabytes, which would be slow to encrypt and to store. */
    private static String compress(String reply) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
            out.write(reply.getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Base64.getEncoder().encodeToString(packed.toByteArray());
    }

    private static String expand(String packed) {
        try (GZIPInputStream in =
                new GZIPInputStream(new ByteArrayInputStream(Base64.getDecoder().decode(packed)))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
