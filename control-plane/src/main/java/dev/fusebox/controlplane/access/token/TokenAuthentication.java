package dev.fusebox.controlplane.access.token;

import dev.fusebox.controlplane.platform.api.Permission;
import dev.fusebox.controlplane.platform.api.ProblemException;
import dev.fusebox.controlplane.platform.api.Problems;
import dev.fusebox.controlplane.platform.store.DatabaseWatch;
import dev.fusebox.protocol.Wire;
import io.quarkus.security.identity.IdentityProviderManager;
import io.quarkus.security.identity.SecurityIdentity;
import io.quarkus.security.runtime.QuarkusSecurityIdentity;
import io.quarkus.vertx.http.runtime.security.ChallengeData;
import io.quarkus.vertx.http.runtime.security.HttpAuthenticationMechanism;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response.Status;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;

/** Identifies a REST caller by bearer token or session cookie. Anyone else is anonymous, and the routes refuse them. */
@Singleton
class TokenAuthentication implements HttpAuthenticationMechanism {
    private final Tokens tokens;
    private final SignIns signIns;
    /** Apart from those of the sign-in page, or a script with an old token would keep people out. */
    private final FailedAttempts failures;

    private final DatabaseWatch database;

    TokenAuthentication(Tokens tokens, SignIns signIns, DatabaseWatch database, ClientAddresses addresses) {
        this.failures = new FailedAttempts(addresses);
        this.tokens = tokens;
        this.signIns = signIns;
        this.database = database;
    }

    @Override
    public Uni<SecurityIdentity> authenticate(RoutingContext context, IdentityProviderManager providers) {
        HttpServerRequest request = context.request();
        Optional<String> bearer = Optional.ofNullable(request.getHeader(HttpHeaders.AUTHORIZATION))
                // The server hands over a header's bytes as Latin-1, and a token is UTF-8.
                .map(header -> new String(header.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8))
                .flatMap(Wire::bearerToken);
        Optional<String> cookie = SessionCookie.read(request);
        if (bearer.isPresent()) {
            return byToken(context, bearer.get());
        }
        if (cookie.isEmpty()) {
            return Uni.createFrom().nullItem();
        }
        if (database.isDown()) {
            return Uni.createFrom().failure(ProblemException.databaseDown());
        }
        if (SessionCookie.isCrossOriginWrite(request)) {
            return Uni.createFrom()
                    .failure(
                            new ProblemException(
                                    Status.FORBIDDEN,
                                    "A change by cookie must come from the dashboard's own origin. A proxy must pass the Host header on."));
        }
        return offLoop(context, () -> bySession(context, cookie.get()));
    }

    @Override
    public Uni<ChallengeData> getChallenge(RoutingContext context) {
        return Uni.createFrom()
                .item(new ChallengeData(Status.UNAUTHORIZED.getStatusCode(), "WWW-Authenticate", "Bearer"));
    }

    /** A good token always gets in, since others may share its address. Wrong ones soon stop costing a query. */
    private Uni<SecurityIdentity> byToken(RoutingContext context, String secret) {
        Optional<Caller> known = tokens.find(secret);
        if (known.isEmpty()) {
            tokens.whyRefused(Secrets.hash(secret))
                    .ifPresent(reason ->
                            Problems.explainRefusal(context, new ProblemException(Status.UNAUTHORIZED, reason)));
        }
        if (known.isPresent() || database.isDown() || failures.tooMany(context.request())) {
            return identify(context, known);
        }
        return offLoop(context, () -> tokens.findAfterReloading(Secrets.hash(secret)))
                .onItem()
                .ifNull()
                .switchTo(() -> {
                    failures.add(context.request());
                    return identify(context, Optional.empty());
                });
    }

    private Optional<Caller> bySession(RoutingContext context, String cookie) {
        Optional<Caller> caller = signIns.findSession(cookie);
        if (caller.isEmpty()) {
            Problems.explainRefusal(
                    context, new ProblemException(Status.UNAUTHORIZED, signIns.whyEnded(cookie), "session"));
        }
        return caller;
    }

    private Uni<SecurityIdentity> offLoop(RoutingContext context, Callable<Optional<Caller>> lookUp) {
        return Uni.createFrom()
                .completionStage(
                        () -> context.vertx().executeBlocking(lookUp, false).toCompletionStage())
                .flatMap(found -> identify(context, found));
    }

    private Uni<SecurityIdentity> identify(RoutingContext context, Optional<Caller> found) {
        return Uni.createFrom()
                .optional(found.map(caller -> QuarkusSecurityIdentity.builder()
                        .setPrincipal(caller)
                        .addRoles(rights(context, caller))
                        .build()));
    }

    private Set<String> rights(RoutingContext context, Caller caller) {
        Set<String> rights = caller.role().rights();
        if (!rights.contains(Permission.OPERATE) || !tokens.awaitsConfirmation(caller)) {
            return rights;
        }
        Problems.explainRefusal(
                context,
                new ProblemException(
                        Status.FORBIDDEN,
                        "The token " + caller.name()
                                + " came back with a restore, and can only read until an admin confirms it:"
                                + " under Settings, or with fusebox token confirm " + caller.name() + "."));
        return Role.VIEWER.rights();
    }
}
