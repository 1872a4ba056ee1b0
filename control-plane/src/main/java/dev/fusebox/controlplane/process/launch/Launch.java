package dev.fusebox.controlplane.process.launch;

import dev.fusebox.controlplane.access.sso.SsoSettings;
import dev.fusebox.controlplane.access.token.Secrets;
import dev.fusebox.controlplane.editing.policy.ApprovalSetting;
import dev.fusebox.controlplane.platform.store.SecretKeys;
import dev.fusebox.controlplane.process.postgres.EmbeddedDatabase;
import dev.fusebox.controlplane.process.settings.DataDirectory;
import dev.fusebox.controlplane.process.settings.DatabaseAddress;
import dev.fusebox.controlplane.process.settings.Settings;
import dev.fusebox.controlplane.process.settings.StartupException;
import dev.fusebox.controlplane.process.tls.ServerCertificate;
import java.io.Closeable;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.UnknownHostException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Checks the settings, brings up what they call for, and turns them into Quarkus's configuration. */
final class Launch implements Closeable {
    private final Map<String, String> configuration;
    private final @Nullable EmbeddedDatabase embedded;

    private Launch(
            Map<String, String> plain,
            FirstTokens tokens,
            DatabaseAddress database,
            @Nullable EmbeddedDatabase embedded) {
        this.embedded = embedded;
        configuration = new HashMap<>(plain);
        configuration.put("quarkus.datasource.jdbc.url", database.jdbcUrl().replace("$", "$$"));
        configuration.put(DatabaseLogin.USER, DatabaseLogin.encode(database.user()));
        configuration.put(DatabaseLogin.PASSWORD, DatabaseLogin.encode(database.password()));
        configuration.put("fusebox.admin-token-hash", Secrets.hash(tokens.admin()));
        configuration.put("fusebox.agent-token-hash", Secrets.hash(tokens.agent()));
        configuration.put("fusebox.agent-token-replaces", String.valueOf(tokens.agentReplaces()));
    }

    static Launch prepare(Settings settings) {
        Optional<DatabaseAddress> external = settings.externalDatabase();
        Map<String, String> plain = plainConfiguration(settings);
        checkPort(settings.host(), settings.port());
        DataDirectory data = new DataDirectory(settings.dataDirectory());
        try {
            FirstTokens tokens = FirstTokens.load(settings, data);
            plain.put(SecretKeys.PROPERTY, SecretKeys.derive(SecretKeySources.find(settings, data, tokens.admin())));
            if (external.isPresent()) {
                external.get().check(true);
                return new Launch(plain, tokens, external.get(), null);
            }
            EmbeddedDatabase embedded = EmbeddedDatabase.start(data);
            return new Launch(plain, tokens, embedded.address(), embedded);
        } catch (IOException e) {
            throw data.unusable(e);
        }
    }

    Map<String, String> configuration() {
        return Map.copyOf(configuration);
    }

    @Override
    public void close() throws IOException {
        if (embedded != null) {
            embedded.close();
        }
    }

    /** What follows from the settings alone, so that a bad one is refused before anything is written or started. */
    private static Map<String, String> plainConfiguration(Settings settings) {
        checkSingleSignOn(settings);
        Map<String, String> plain = new HashMap<>(settings.trustedProxies().configuration());
        plain.put(
                "fusebox.data-directory-uri",
                settings.dataDirectory().toUri().toString().replace("$", "%24"));
        plain.put("quarkus.http.host", settings.host());
        plain.put("quarkus.http.port", String.valueOf(settings.port()));
        plain.put(
                "fusebox.keep-transitions-millis",
                String.valueOf(settings.keepTransitions().toMillis()));
        plain.put(
                "fusebox.keep-traffic-millis",
                String.valueOf(settings.keepTraffic().toMillis()));
        plain.put("fusebox.drain-millis", String.valueOf(settings.drainTime().toMillis()));
        plain.put(ApprovalSetting.PROPERTY, String.valueOf(settings.fleetWideApproval()));
        settings.tls().ifPresent(files -> {
            files.load();
            plain.putAll(ServerCertificate.configuration(settings.port()));
        });
        return plain;
    }

    private static void checkSingleSignOn(Settings settings) {
        try {
            SsoSettings.read(settings.variables());
        } catch (IllegalArgumentException e) {
            throw new StartupException(String.valueOf(e.getMessage()), e);
        }
    }

    @SuppressWarnings("AddressSelection") // Quarkus binds the first address too.
    private static void checkPort(String host, int port) {
        try {
            new ServerSocket(port, 1, InetAddress.getByName(host)).close();
        } catch (UnknownHostException e) {
            throw new StartupException(
                    "FUSEBOX_HOST must be an address of this machine, and \"" + host + "\" is unknown.", e);
        } catch (IOException e) {
            if (e instanceof BindException && String.valueOf(e.getMessage()).contains("in use")) {
                throw new StartupException(
                        "Port " + port
                                + " is already in use; stop what is using it, or set FUSEBOX_PORT to a free port.",
                        e);
            }
            throw new StartupException(
                    "Cannot listen on " + host + ", port " + port + " (" + e.getMessage()
                            + "); check FUSEBOX_HOST and FUSEBOX_PORT.",
                    e);
        }
    }
}
