package dev.fusebox.controlplane.access.token;

import dev.fusebox.controlplane.editing.revision.Revisions;
import dev.fusebox.controlplane.platform.api.ProblemException;
import dev.fusebox.controlplane.reporting.history.Details;
import dev.fusebox.controlplane.reporting.history.EventType;
import dev.fusebox.controlplane.reporting.history.NewEvent;
import dev.fusebox.controlplane.reporting.history.Timeline;
import dev.fusebox.internal.format.Durations;
import dev.fusebox.internal.format.Texts;
import dev.fusebox.internal.format.Values;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import jakarta.ws.rs.core.Response.Status;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** Makes, confirms and revokes tokens, each with its audit row. */
@ApplicationScoped
@Transactional
class TokenService {
    private static final int MAX_TOKENS = 1000;
    /** Lets a secret scanner recognize one. */
    private static final String PREFIX = "fbx_";

    /** A token that has just been made. */
    public record NewToken(
            Token token,
            @Schema(description = "Shown only this once.") String secret) {}

    private final TokenRows rows;
    private final Revisions revisions;
    private final Timeline timeline;
    private final Clock clock;

    TokenService(TokenRows rows, Revisions revisions, Timeline timeline, Clock clock) {
        this.rows = rows;
        this.revisions = revisions;
        this.timeline = timeline;
        this.clock = clock;
    }

    NewToken create(Values request, Caller caller) {
        revisions.lock();
        List<Token> existing = rows.unrevoked();
        String name = request.get(TokenFields.NAME);
        if (existing.stream().anyMatch(token -> token.name().equals(name))) {
            throw new ProblemException(Status.CONFLICT, "There is already a token named " + name + ".", "name");
        }
        if (existing.size() >= MAX_TOKENS) {
            throw new ProblemException(
                    Status.CONFLICT, "There are already 1,000 tokens, which is the limit; revoke some.");
        }
        Instant now = clock.instant();
        Duration ttl = request.get(TokenFields.TTL);
        Token token = Token.of(
                name,
                request.get(TokenFields.ROLE),
                Limits.of(
                        request.find(TokenFields.SERVICES).orElse(null),
                        request.find(TokenFields.DEPENDENCIES).orElse(null)),
                caller.name(),
                now,
                ttl.equals(Durations.UNLIMITED) ? null : now.plusMillis(ttl.toMillis()));
        String secret = PREFIX + Secrets.generate();
        rows.add(Secrets.hash(secret), token);
        audit(EventType.TOKEN_CREATED, token, caller.name());
        return new NewToken(find(rows.unrevoked(), token.id().toString()), secret);
    }

    /** Does nothing to one that needs no confirmation. */
    Token confirm(String id, Caller caller) {
        revisions.lock();
        Token token = find(rows.unrevoked(), id);
        if (token.unconfirmed()) {
            rows.confirm(token.id(), clock.instant());
            audit(EventType.TOKEN_CONFIRMED, token, caller.name());
        }
        return find(rows.unrevoked(), id);
    }

    Token revoke(String id, Caller caller) {
        revisions.lock();
        List<Token> existing = rows.unrevoked();
        Token token = find(existing, id);
        if (existing.stream().filter(this::administers).toList().equals(List.of(token))) {
            throw new ProblemException(Status.CONFLICT, "That is the last admin token; make another first.");
        }
        rows.revoke(token.id(), clock.instant());
        audit(EventType.TOKEN_REVOKED, token, caller.name());
        return token;
    }

    /** For a token that was replaced at a start, or came back from a backup. The caller holds the lock of the revisions. */
    void revokeUnasked(Token token) {
        rows.revoke(token.id(), clock.instant());
        audit(EventType.TOKEN_REVOKED, token, null);
    }

    private static Token find(List<Token> tokens, String id) {
        return tokens.stream()
                .filter(token -> token.id().toString().equals(id))
                .findFirst()
                .orElseThrow(() -> new ProblemException(
                        Status.NOT_FOUND, "There is no token with the id " + Texts.quote(id) + "."));
    }

    private boolean administers(Token token) {
        return token.role() == Role.ADMIN && !token.unconfirmed() && !token.expiredBy(clock.instant());
    }

    private void audit(EventType type, Token token, @Nullable String author) {
        timeline.record(
                NewEvent.housekeeping(type, clock.instant(), null, new Details.OfHousekeeping(author, token.name())));
    }
}
