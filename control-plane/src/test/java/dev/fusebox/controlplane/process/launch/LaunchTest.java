package dev.fusebox.controlplane.process.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fusebox.controlplane.Api;
import dev.fusebox.controlplane.process.settings.Settings;
import dev.fusebox.controlplane.process.settings.StartupException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LaunchTest {
    @TempDir
    Path home;

    @Test
    void theEmbeddedDatabaseIsDurablePrivateAndKeepsItsDataAndTokens() throws Exception {
        Map<String, String> first;
        try (Launch launch = launch()) {
            first = launch.configuration();
            assertThat(first).doesNotContainKey("quarkus.http.proxy.proxy-address-forwarding");
            query(launch, "create table kept as select 'still here' as note; select 1");
            assertThat(
                            query(
                                    launch,
                                    "select current_setting('fsync') || current_setting('synchronous_commit') || current_setting('listen_addresses')"))
                    .isEqualTo("onon127.0.0.1");
            assertThatThrownBy(() -> DriverManager.getConnection(url(launch), "postgres", "guess")
                            .close())
                    .hasMessageContaining("password");
        }

        try (Launch launch = launch()) {
            assertThat(query(launch, "select note from kept")).isEqualTo("still here");
            assertThat(launch.configuration().get("fusebox.admin-token-hash"))
                    .isEqualTo(first.get("fusebox.admin-token-hash"));
        }
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(data())))
                .isEqualTo("rwx------");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(data().resolve("tokens.env"))))
                .isEqualTo("rw-------");
    }

    @Test
    void aDatabaseOfOnesOwnIsCheckedAndLeavesNoDataDirectory() throws Exception {
        try (Launch own = launch()) {
            query(own, "create role fusebox login password 'p@ss${x}'; select 1");
            String url = url(own).replace("jdbc:postgresql://", "postgres://fusebox:p%40ss%24%7Bx%7D@");
            Path unused = home.resolve("unused");
            String[] settings = {
                "FUSEBOX_DB_URL",
                url,
                "FUSEBOX_DATA_DIR",
                unused.toString(),
                Settings.ADMIN_TOKEN,
                Api.ADMIN_TOKEN,
                Settings.AGENT_TOKEN,
                Api.AGENT_TOKEN
            };

            try (Launch external = launch(settings)) {
                assertThat(url(external)).isEqualTo(url(own));
            }

            assertThat(unused).doesNotExist();
            assertRefused("password authentication failed", "FUSEBOX_DB_URL", url, "FUSEBOX_DB_PASSWORD", "wrong");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "FUSEBOX_PORT, http, FUSEBOX_PORT must be a number",
        "FUSEBOX_PORT, 70000, FUSEBOX_PORT must be a number",
        "FUSEBOX_ADMIN_TOKEN, short, FUSEBOX_ADMIN_TOKEN must be at least 32",
        "FUSEBOX_DB_URL, mysql://db/fusebox, FUSEBOX_DB_URL must look like",
        "FUSEBOX_DB_URL, jdbc:postgresql://127.0.0.1:port/fusebox, FUSEBOX_DB_URL must look like",
        "FUSEBOX_KEEP_TRANSITIONS, 30, FUSEBOX_KEEP_TRANSITIONS must be a duration with a unit",
        "FUSEBOX_KEEP_TRAFFIC, 0s, FUSEBOX_KEEP_TRAFFIC must be from 1ms to 365d",
        "FUSEBOX_DRAIN_TIME, -1s, FUSEBOX_DRAIN_TIME must be a duration with a unit",
        "FUSEBOX_APPROVAL, true, FUSEBOX_APPROVAL must be fleet-wide or off",
        "FUSEBOX_TRUSTED_PROXIES, nginx, FUSEBOX_TRUSTED_PROXIES must list IP addresses",
        "FUSEBOX_TRUSTED_PROXIES, 10.0.0.0/33, FUSEBOX_TRUSTED_PROXIES must list IP addresses",
        "FUSEBOX_TRUSTED_PROXIES, 10.0.0.1:80, FUSEBOX_TRUSTED_PROXIES must list IP addresses",
        "FUSEBOX_DB_USER, fusebox, need FUSEBOX_DB_URL"
    })
    void aBadSettingIsNamed(String name, String value, String message) {
        assertRefused(message, name, value);
    }

    @Test
    void settingsAndTheirDefaultsBecomeConfiguration() throws IOException {
        try (Launch launch = launch(
                "FUSEBOX_KEEP_TRAFFIC",
                "2h",
                "FUSEBOX_DRAIN_TIME",
                "0s",
                "FUSEBOX_TRUSTED_PROXIES",
                "10.0.0.0/8, 127.0.0.1,::1",
                Settings.AGENT_TOKEN,
                Api.AGENT_TOKEN)) {
            assertThat(launch.configuration())
                    .containsEntry("fusebox.keep-transitions-millis", "2592000000")
                    .containsEntry("fusebox.keep-traffic-millis", "7200000")
                    .containsEntry("fusebox.drain-millis", "0")
                    .containsEntry("quarkus.http.proxy.trusted-proxies", "10.0.0.0/8,127.0.0.1/32,::1/128")
                    .containsEntry("fusebox.agent-token-replaces", "true");
        }
    }

    @Test
    void oneTokenForBothRolesIsRefused() {
        assertRefused("must differ", Settings.ADMIN_TOKEN, Api.ADMIN_TOKEN, Settings.AGENT_TOKEN, Api.ADMIN_TOKEN);
    }

    @Test
    void aTakenPortIsNamedBeforeAnythingIsWritten() throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertRefused(
                    "Port " + taken.getLocalPort() + " is already in use",
                    "FUSEBOX_PORT",
                    String.valueOf(taken.getLocalPort()));
        }
        assertThat(data()).doesNotExist();
    }

    @Test
    void dataFromAnotherPostgresIsLeftAlone() throws IOException {
        Files.writeString(Files.createDirectories(data().resolve("postgres")).resolve("PG_VERSION"), "16\n");

        assertRefused("holds a Postgres 16 database");
    }

    @Test
    void aFirstStartThatWasCutShortIsBegunAgainAndOnlyMissingTokensAreMade() throws Exception {
        Files.writeString(
                Files.createDirectories(data().resolve("postgres-being-created"))
                        .resolve("PG_VERSION"),
                "17\n");

        try (Launch launch = launch(Settings.ADMIN_TOKEN, Api.ADMIN_TOKEN)) {
            assertThat(query(launch, "select 'works'")).isEqualTo("works");
        }

        assertThat(Files.readString(data().resolve("tokens.env"))).matches("FUSEBOX_AGENT_TOKEN=\\w{48}\n");
    }

    @Test
    void binariesWhoseUnpackingWasCutShortAreUnpackedAgain() throws Exception {
        launch().close();
        try (Stream<Path> unpacked = Files.list(data().resolve("postgres-binaries"))) {
            Files.delete(unpacked.findFirst().orElseThrow().resolve(".exists"));
        }

        try (Launch launch = launch()) {
            assertThat(query(launch, "select 'works'")).isEqualTo("works");
        }
    }

    private Path data() {
        return home.resolve("data with a space");
    }

    private Launch launch(String... namesAndValues) throws IOException {
        Map<String, String> variables = new HashMap<>(
                Map.of("FUSEBOX_DATA_DIR", data().toString(), "FUSEBOX_PORT", String.valueOf(TestDatabase.freePort())));
        for (int i = 0; i < namesAndValues.length; i += 2) {
            variables.put(namesAndValues[i], namesAndValues[i + 1]);
        }
        return Launch.prepare(new Settings(variables));
    }

    private void assertRefused(String message, String... namesAndValues) {
        assertThatThrownBy(() -> launch(namesAndValues).close())
                .isInstanceOf(StartupException.class)
                .hasMessageContaining(message);
    }

    private static String url(Launch launch) {
        return launch.configuration().get("quarkus.datasource.jdbc.url");
    }

    /** Gives the first value of the last statement. */
    private String query(Launch launch, String statements) throws Exception {
        try (Connection connection = DriverManager.getConnection(
                        url(launch), "postgres", Files.readString(data().resolve("postgres-password")));
                Statement statement = connection.createStatement()) {
            if (!statement.execute(statements)) {
                statement.getMoreResults();
            }
            statement.getResultSet().next();
            return statement.getResultSet().getString(1);
        }
    }
}
