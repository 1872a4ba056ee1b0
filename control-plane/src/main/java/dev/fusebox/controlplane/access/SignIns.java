package dev.fusebox.controlplane.access;

import dev.fusebox.controlplane.store.Sql;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Browser sessions and one-time links. They live in the database, so they outlast a restart. */
@Singleton
public class SignIns {
    static final Duration SESSION_LIFE = Duration.ofDays(7);

    private static final Duration LINK_LIFE = Duration.ofHours(1);
    private static final String SESSION = "session";
    private static final String LINK = "link";

    /** The code is in the fragment, so no proxy logs it and no link preview spends it. */
    public record SignInLink(String path, Instant expiresAt) {}

    record Found(String tokenHash) {}

    private final Sql sql;
    private final Tokens tokens;
    private final Clock clock;

    SignIns(Sql sql, Tokens tokens, Clock clock) {
        this.sql = sql;
        this.tokens = tokens;
        this.clock = clock;
    }

    /** Empty if the admin token that this server was started with has been revoked. */
    public Optional<SignInLink> adminLink() {
        return tokens.firstAdmin().map(this::link);
    }

    SignInLink link(Caller caller) {
        Instant expiry = clock.instant().plus(LINK_LIFE);
        return new SignInLink("/sign-in#code=" + issue(LINK, caller, expiry), expiry);
    }

    Optional<Caller> spendLink(String code) {
        return token(sql.query(
                Found.class,
                "delete from sign_in where secret_hash = ? and kind = ? and expires_at > ? returning token_hash as \"tokenHash\"",
                Secrets.hash(code),
                LINK,
                clock.instant()));
    }

    /** Returns the cookie's value. */
    String startSession(Caller caller) {
        return issue(SESSION, caller, clock.instant().plus(SESSION_LIFE));
    }

    Optional<Caller> findSession(String cookie) {
        return token(sql.query(
                Found.class,
                "select token_hash as \"tokenHash\" from sign_in where secret_hash = ? and kind = ? and expires_at > ?",
                Secrets.hash(cookie),
                SESSION,
                clock.instant()));
    }

    void endSession(String cookie) {
        sql.update("delete from sign_in where secret_hash = ?", Secrets.hash(cookie));
    }

    private String issue(String kind, Caller caller, Instant expiry) {
        String secret = Secrets.generate();
        sql.update("delete from sign_in where expires_at <= ?", clock.instant());
        sql.update(
                "insert into sign_in (secret_hash, kind, token_hash, expires_at) values (?, ?, ?, ?)",
                Secrets.hash(secret),
                kind,
                caller.tokenHash(),
                expiry);
        return secret;
    }

    private Optional<Caller> token(List<Found> found) {
        return found.stream().findFirst().map(Found::tokenHash).flatMap(tokens::findAfterReloading);
    }
}
