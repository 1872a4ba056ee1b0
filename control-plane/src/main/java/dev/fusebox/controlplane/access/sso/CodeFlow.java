package dev.fusebox.controlplane.access.sso;

import io.quarkus.oidc.runtime.OidcAuthenticationMechanism;
import io.quarkus.security.identity.IdentityProviderManager;
import io.quarkus.security.identity.SecurityIdentity;
import io.quarkus.vertx.http.runtime.security.ChallengeData;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.Cookie;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.util.Map;

/** The two halves of the authorization code flow, both done by Quarkus. They are called here so that we see each failure. */
@Singleton
class CodeFlow {
    private final Provider provider;
    private final OidcAuthenticationMechanism oidc;
    private final IdentityProviderManager identities;

    CodeFlow(Provider provider, OidcAuthenticationMechanism oidc, IdentityProviderManager identities) {
        this.provider = provider;
        this.oidc = oidc;
        this.identities = identities;
    }

    /** Sets the state cookie, and gives the address of the provider's page. */
    Uni<String> begin(RoutingContext request) {
        provider.useFor(request);
        return Uni.createFrom().deferred(() -> oidc.getChallenge(request)).map(CodeFlow::location);
    }

    /** Redeems the code, and verifies the ID token. */
    Uni<SecurityIdentity> finish(RoutingContext request) {
        provider.useFor(request);
        dropQuarkusSession(request);
        return Uni.createFrom()
                .deferred(() -> oidc.authenticate(request, identities))
                .eventually(() -> dropQuarkusSession(request))
                .onItem()
                .ifNull()
                .failWith(
                        () -> new IllegalStateException("This browser began no such sign-on, or did so too long ago"));
    }

    private static String location(ChallengeData challenge) {
        return challenge.getHeaders().entrySet().stream()
                .filter(header -> header.getKey().toString().equalsIgnoreCase("Location"))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElseThrow();
    }

    /** Quarkus would keep the provider's tokens in cookies, as a second session that signing out does not end. */
    private static void dropQuarkusSession(RoutingContext request) {
        request.request().cookies().stream()
                .map(Cookie::getName)
                .filter(name -> name.startsWith("q_session"))
                .toList()
                .forEach(name -> request.response().removeCookies(name, false));
    }
}
