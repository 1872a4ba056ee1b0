package dev.fusebox.controlplane.access.sso;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.quarkus.oidc.AccessTokenCredential;
import io.quarkus.oidc.IdTokenCredential;
import io.quarkus.oidc.OidcConfigurationMetadata;
import io.quarkus.oidc.common.runtime.OidcCommonUtils;
import io.quarkus.oidc.runtime.OidcUtils;
import io.quarkus.security.identity.SecurityIdentity;
import io.vertx.core.json.JsonObject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers the claims about a person. Okta may give groups only as userinfo, and Keycloak its roles only in the access token. */
@Singleton
class Claims {
    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final TypeReference<Map<String, Object>> OBJECT = new TypeReference<>() {};

    private final ObjectMapper json;
    private final HttpClient http =
            HttpClient.newBuilder().connectTimeout(PATIENCE).build();

    Claims(ObjectMapper json) {
        this.json = json;
    }

    /** Blocks. It looks beyond the ID token only for what that lacks. */
    Person of(SecurityIdentity identity, SsoSettings settings) {
        Person person = new Person(
                payload(identity.getCredential(IdTokenCredential.class).getToken()), settings);
        Object subject = person.claims().get("sub");
        String accessToken = identity.getCredential(AccessTokenCredential.class).getToken();
        String userInfo = identity.<OidcConfigurationMetadata>getAttribute(OidcUtils.CONFIG_METADATA_ATTRIBUTE)
                .getUserInfoUri();
        if (person.lacksClaims() && !person.hasTooManyGroups() && userInfo != null) {
            person = person.with(about(subject, fetch(userInfo, accessToken)));
        }
        // It came straight from the provider, with the ID token, so its signature adds nothing.
        return person.lacksClaims() ? person.with(about(subject, payload(accessToken))) : person;
    }

    /** OpenID Connect forbids the use of claims whose subject is another. */
    private static Map<String, Object> about(@Nullable Object subject, Map<String, Object> claims) {
        return subject != null && subject.equals(claims.get("sub")) ? claims : Map.of();
    }

    /** Empty for a token that is no JWT. */
    private Map<String, Object> payload(String token) {
        JsonObject content = OidcCommonUtils.decodeJwtContent(token);
        return content == null ? Map.of() : read(content.encode());
    }

    /** Empty if the provider refuses, since the person may have a role all the same. */
    private Map<String, Object> fetch(String address, String accessToken) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(address))
                .header("Authorization", "Bearer " + accessToken)
                .header("Accept", "application/json")
                .timeout(PATIENCE)
                .build();
        try {
            HttpResponse<String> response = http.send(request, HttpResponse.BodyHandlers.ofString());
            if (response.statusCode() == 200) {
                return read(response.body());
            }
            SsoLog.noUserInfo("It answered " + response.statusCode());
        } catch (IOException | UncheckedIOException e) {
            SsoLog.noUserInfo(e.getClass().getSimpleName());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return Map.of();
    }

    private Map<String, Object> read(String text) {
        try {
            return json.readValue(text, OBJECT);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
