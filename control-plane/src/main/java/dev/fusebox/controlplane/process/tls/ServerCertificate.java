package dev.fusebox.controlplane.process.tls;

import dev.fusebox.controlplane.process.settings.Settings;
import dev.fusebox.controlplane.process.settings.TlsFiles;
import io.quarkus.tls.runtime.KeyStoreAndKeyCertOptions;
import io.quarkus.tls.runtime.KeyStoreProvider;
import io.smallrye.common.annotation.Identifier;
import io.vertx.core.Vertx;
import io.vertx.core.net.KeyCertOptions;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/**
 * Gives Quarkus keys that renew themselves. Its own reloading would take up a new certificate with the old key, and
 * drops the connections that arrive while it reloads.
 */
@Singleton
@Identifier(ServerCertificate.NAME)
public class ServerCertificate implements KeyStoreProvider {
    static final String NAME = "fusebox";

    private static final Duration CHECK_EVERY = Duration.ofSeconds(3);

    /** TLS takes the place of plain HTTP on the one port. */
    public static Map<String, String> configuration(int port) {
        return Map.of(
                "quarkus.http.insecure-requests",
                "disabled",
                "quarkus.http.ssl-port",
                String.valueOf(port),
                "quarkus.http.tls-configuration-name",
                NAME);
    }

    /** Called once, also when there is no TLS. */
    @Override
    public @Nullable KeyStoreAndKeyCertOptions getKeyStore(Vertx vertx) {
        return new Settings(System.getenv())
                .tls()
                .map(files -> watch(files, vertx))
                .orElse(null);
    }

    private static KeyStoreAndKeyCertOptions watch(TlsFiles files, Vertx vertx) {
        RenewableKeys keys = new RenewableKeys(files);
        vertx.setPeriodic(CHECK_EVERY.toMillis(), timer -> vertx.executeBlocking(Executors.callable(keys::renew)));
        return new KeyStoreAndKeyCertOptions(keys.getKeyStore(), KeyCertOptions.wrap(keys.managers()));
    }
}
