package dev.fusebox.controlplane.access.token;

import dev.fusebox.controlplane.platform.api.IdempotencyKeys;
import dev.fusebox.controlplane.platform.api.ProblemException;
import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.internal.format.Choices;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import jakarta.ws.rs.core.Response.Status;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Browser sessions and one-time links. They live in the database, so they outlast a restart. */
@Singleton
public class SignIns {
    private static final Duration TOKEN_SESSION_LIFE = Duration.ofDays(7);
    /** Shorter, because a person's groups are read only when they sign in. */
    private static final Duration PERSON_SESSION_LIFE = Duration.ofHours(12);

    private static final Duration LINK_LIFE = Duration.ofHours(1);
    private static final String SESSION = "session";
    private static final String LINK = "link";
    private static final String FOUND = "token_hash as \"tokenHash\", name, role, limits";

    /** The code is in the fragment, so no proxy logs it and no link preview spends it. */
    public record SignInLink(String path, Instant expiresAt) {}

    record Found(
            @Nullable String tokenHash,
            String name,
            @Nullable Role role,
            @Nullable Limits limits) {}

    private final Sql sql;
    private final Tokens tokens;
    private final IdempotencyKeys keys;
    private final Clock clock;

    SignIns(Sql sql, Tokens tokens, IdempotencyKeys keys, Clock clock) {
        this.keys = keys;
        this.sql = sql;
        this.tokens = tokens;
        this.clock = clock;
    }

    /** Empty if the admin token that this server was started with has been revoked. */
    public Optional<SignInLink> adminLink() {
        return tokens.firstAdmin().map(this::link);
    }

    /** Not for a person, who could otherwise renew their session for ever without the provider. */
    @Transactional
    SignInLink link(Caller caller) {
        if (caller.tokenHash() == null) {
            throw new ProblemException(
                    Status.FORBIDDEN, "A sign-in link stands for a token, and you came through single sign-on.");
        }
        keys.claim();
        Instant expiry = clock.instant().plus(LINK_LIFE);
        return new SignInLink("/sign-in#code=" + issue(LINK, caller, expiry, null), expiry);
    }

    Optional<Caller> spendLink(String code) {
        return caller(sql.query(
                Found.class,
                "delete from sign_in where secret_hash = ? and kind = ? and expires_at > ? returning " + FOUND,
                Secrets.hash(code),
                LINK,
                clock.instant()));
    }

    /**
     * Sets the cookie on the request's response.
     *
     * @param roleRules for a person, a digest of the settings that gave them their role
     */
    public void startSession(HttpServerRequest request, Caller caller, @Nullable String roleRules) {
        Duration life = caller.tokenHash() == null ? PERSON_SESSION_LIFE : TOKEN_SESSION_LIFE;
        SessionCookie.write(request, issue(SESSION, caller, clock.instant().plus(life), roleRules), life);
    }

    /** Ends the sessions of people who got their role by other rules. With null there is no single sign-on, so all end. */
    public void endSessionsOfPeopleUnless(@Nullable String roleRules) {
        sql.update(
                "delete from sign_in where token_hash is null and (?::text is null or role_rules <> ?)",
                roleRules,
                roleRules);
    }

    /** A sentence for the holder of a cookie that was not found. */
    String whyEnded(String cookie) {
        return sql
                .query(
                        Found.class,
                        "select " + FOUND + " from sign_in where secret_hash = ? and kind = ?",
                        Secrets.hash(cookie),
                        SESSION)
                .stream()
                .findFirst()
                .map(Found::tokenHash)
                .filter(hash -> tokens.findByHash(hash).isEmpty())
                .flatMap(tokens::whyRefused)
                .map(reason -> reason + " That has ended your session.")
                .orElse(
                        "Your session has ended. It ran out, the database was restored, or single sign-on has changed.");
    }

    Optional<Caller> findSession(String cookie) {
        return caller(sql.query(
                Found.class,
                "select " + FOUND + " from sign_in where secret_hash = ? and kind = ? and expires_at > ?",
                Secrets.hash(cookie),
                SESSION,
                clock.instant()));
    }

    void endSession(String cookie) {
        sql.update("delete from sign_in where secret_hash = ?", Secrets.hash(cookie));
    }

    private String issue(String kind, Caller caller, Instant expiry, @Nullable String roleRules) {
        String secret = Secrets.generate();
        sql.update("delete from sign_in where expires_at <= ?", clock.instant());
        sql.update(
                "insert into sign_in (secret_hash, kind, token_hash, name, role, expires_at, created_at, role_rules, limits)"
                        + " values (?, ?, ?, ?, ?, ?, ?, ?, ?::jsonb -> 0)",
                Secrets.hash(secret),
                kind,
                caller.tokenHash(),
                caller.name(),
                Choices.word(caller.role()),
                expiry,
                clock.instant(),
                roleRules,
                Stream.ofNullable(caller.limits()).toList());
        return secret;
    }

    private Optional<Caller> caller(List<Found> found) {
        return found.stream()
                .findFirst()
                .flatMap(row -> row.tokenHash() == null
                        ? Optional.ofNullable(row.role()).map(role -> new Caller(row.name(), role, row.limits(), null))
                        : tokens.findAfterReloading(row.tokenHash()));
    }
}
