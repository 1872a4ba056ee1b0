package dev.fusebox.controlplane.access.sso;

import dev.fusebox.controlplane.access.token.Secrets;
import io.quarkus.oidc.OidcRequestContext;
import io.quarkus.oidc.OidcTenantConfig;
import io.quarkus.oidc.TenantConfigResolver;
import io.quarkus.oidc.runtime.OidcTenantConfig.ApplicationType;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Optional;

/**
 * Describes the provider to Quarkus, for the requests of a sign-on alone. For all others OIDC is off, or it would refuse
 * our bearer tokens. Quarkus first contacts a provider that it learns of this way when someone signs on, not at the start.
 */
@Singleton
class Provider implements TenantConfigResolver {
    private static final String ROUTE = "/api/v1/sso";
    private static final String SIGNING_ON = Provider.class.getName();
    private static final Duration TIME_TO_SIGN_ON = Duration.ofMinutes(15);

    private final Optional<SsoSettings> settings = SsoSettings.read(System.getenv());
    private final OidcTenantConfig off =
            OidcTenantConfig.builder().tenantId("off").tenantEnabled(false).build();
    private final OidcTenantConfig on = settings.map(Provider::tenant).orElse(off);

    /** Empty if single sign-on is not set up. */
    Optional<SsoSettings> settings() {
        return settings;
    }

    void useFor(RoutingContext request) {
        request.put(SIGNING_ON, true);
    }

    @Override
    public Uni<OidcTenantConfig> resolve(RoutingContext request, OidcRequestContext<OidcTenantConfig> unused) {
        return Uni.createFrom().item(request.get(SIGNING_ON, false) ? on : off);
    }

    private static OidcTenantConfig tenant(SsoSettings settings) {
        // It seals the cookie that holds the PKCE verifier. Every replica derives the same, so any can take the
        // callback.
        String key = Secrets.hash("fusebox sign-on state " + settings.clientSecret());
        return OidcTenantConfig.builder()
                .tenantId("fusebox")
                .applicationType(ApplicationType.WEB_APP)
                .authServerUrl(settings.issuer().toString())
                .clientId(settings.clientId())
                // RFC 6749 has it form-encoded inside the Basic header, which Quarkus does not do.
                .credentials(URLEncoder.encode(settings.clientSecret(), StandardCharsets.UTF_8))
                .authentication()
                .scopes(settings.scopes())
                .pkceRequired(true)
                .nonceRequired(true)
                .redirectPath(ROUTE)
                .removeRedirectParameters(false)
                .cookiePath("/")
                .stateSecret(key)
                .stateCookieAge(TIME_TO_SIGN_ON)
                .end()
                .tokenStateManager()
                .encryptionSecret(key)
                .end()
                .build();
    }
}
