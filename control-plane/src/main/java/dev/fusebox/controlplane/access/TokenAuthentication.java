package dev.fusebox.controlplane.access;

import dev.fusebox.controlplane.api.ProblemException;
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

/** Identifies a REST caller by bearer token or session cookie. Anyone else is anonymous, and the routes refuse them. */
@Singleton
class TokenAuthentication implements HttpAuthenticationMechanism {
    private final Tokens tokens;
    private final SignIns signIns;

    TokenAuthentication(Tokens tokens, SignIns signIns) {
        this.tokens = tokens;
        this.signIns = signIns;
    }

    @Override
    public Uni<SecurityIdentity> authenticate(RoutingContext context, IdentityProviderManager providers) {
        HttpServerRequest request = context.request();
        Optional<String> bearer = Optional.ofNullable(request.getHeader(HttpHeaders.AUTHORIZATION))
                // The server hands over a header's bytes as Latin-1, and a token is UTF-8.
                .map(header -> new String(header.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8))
                .flatMap(Wire::bearerToken);
        Optional<String> cookie = SessionCookie.read(request);
        if (bearer.isPresent() || cookie.isEmpty()) {
            return identify(bearer.flatMap(tokens::find));
        }
        if (SessionCookie.isCrossOriginWrite(request)) {
            return Uni.createFrom()
                    .failure(
                            new ProblemException(
                                    Status.FORBIDDEN,
                                    "A change by cookie must come from the dashboard's own origin. A proxy must pass the Host header on."));
        }
        return Uni.createFrom()
                .completionStage(() -> context.vertx()
                        .executeBlocking(() -> signIns.findSession(cookie.get()), false)
                        .toCompletionStage())
                .flatMap(TokenAuthentication::identify);
    }

    @Override
    public Uni<ChallengeData> getChallenge(RoutingContext context) {
        return Uni.createFrom()
                .item(new ChallengeData(Status.UNAUTHORIZED.getStatusCode(), "WWW-Authenticate", "Bearer"));
    }

    private static Uni<SecurityIdentity> identify(Optional<Token> found) {
        return Uni.createFrom()
                .optional(found.map(token -> QuarkusSecurityIdentity.builder()
                        .setPrincipal(token)
                        .addRoles(token.role().rights())
                        .build()));
    }
}
