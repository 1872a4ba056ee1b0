package dev.fusebox.controlplane.launch;

import dev.fusebox.controlplane.access.Secrets;
import java.io.Closeable;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.UnknownHostException;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Checks the settings, brings up what they call for, and turns them into Quarkus's configuration. */
final class Launch implements Closeable {
    private final Map<String, String> configuration;
    private final @Nullable EmbeddedDatabase embedded;

    private Launch(
            Settings settings, FirstTokens tokens, DatabaseAddress database, @Nullable EmbeddedDatabase embedded) {
        this.embedded = embedded;
        this.configuration = Map.of(
                "quarkus.http.host",
                settings.host(),
                "quarkus.http.port",
                String.valueOf(settings.port()),
                "quarkus.datasource.jdbc.url",
                database.jdbcUrl().replace("$", "$$"),
                DatabaseLogin.USER,
                DatabaseLogin.encode(database.user()),
                DatabaseLogin.PASSWORD,
                DatabaseLogin.encode(database.password()),
                "fusebox.admin-token-hash",
                Secrets.hash(tokens.admin()),
                "fusebox.agent-token-hash",
                Secrets.hash(tokens.agent()));
    }

    static Launch prepare(Settings settings) {
        Optional<DatabaseAddress> external = settings.externalDatabase();
        checkPort(settings.host(), settings.port());
        DataDirectory data = new DataDirectory(settings.dataDirectory());
        try {
            FirstTokens tokens = FirstTokens.load(settings, data);
            if (external.isPresent()) {
                external.get().check();
                return new Launch(settings, tokens, external.get(), null);
            }
            EmbeddedDatabase embedded = EmbeddedDatabase.start(data);
            return new Launch(settings, tokens, embedded.address(), embedded);
        } catch (IOException e) {
            throw new StartupException(
                    "Cannot use the data directory " + data.root() + " (" + e
                            + "); set FUSEBOX_DATA_DIR to one that you can write to.",
                    e);
        }
    }

    Map<String, String> configuration() {
        return configuration;
    }

    @Override
    public void close() throws IOException {
        if (embedded != null) {
            embedded.close();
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
