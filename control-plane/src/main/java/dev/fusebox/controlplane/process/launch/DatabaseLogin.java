package dev.fusebox.controlplane.process.launch;

import io.quarkus.arc.Unremovable;
import io.quarkus.credentials.CredentialsProvider;
import jakarta.inject.Singleton;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import org.eclipse.microprofile.config.Config;

/** Hands the login to the connection pool. It passes through the configuration in Base64, which would expand a "$". */
@Singleton
@Unremovable
class DatabaseLogin implements CredentialsProvider {
    static final String USER = "fusebox.encoded-db-user";
    static final String PASSWORD = "fusebox.encoded-db-password";

    private final Map<String, String> login = new HashMap<>();

    DatabaseLogin(Config config) {
        config.getOptionalValue(USER, String.class).ifPresent(user -> login.put(USER_PROPERTY_NAME, decode(user)));
        config.getOptionalValue(PASSWORD, String.class)
                .ifPresent(password -> login.put(PASSWORD_PROPERTY_NAME, decode(password)));
    }

    static String encode(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(StandardCharsets.UTF_8));
    }

    @Override
    public Map<String, String> getCredentials(String provider) {
        return login;
    }

    private static String decode(String encoded) {
        return new String(Base64.getDecoder().decode(encoded), StandardCharsets.UTF_8);
    }
}
