package dev.fusebox.controlplane.process.launch;

import dev.fusebox.controlplane.Api;
import dev.fusebox.controlplane.process.settings.Settings;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.common.QuarkusTestResourceLifecycleManager;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.io.FileUtils;

/** Gives every Quarkus test the real embedded Postgres, through the same launch as a user's server. */
@QuarkusTestResource(TestDatabase.class)
public class TestDatabase implements QuarkusTestResourceLifecycleManager {
    private Path directory;
    private Launch launch;

    @Override
    public Map<String, String> start() {
        try {
            directory = Files.createTempDirectory("fusebox-test-");
            launch = Launch.prepare(new Settings(Map.of(
                    "FUSEBOX_DATA_DIR",
                    directory.toString(),
                    "FUSEBOX_PORT",
                    String.valueOf(freePort()),
                    "FUSEBOX_DRAIN_TIME",
                    "0s",
                    Settings.ADMIN_TOKEN,
                    Api.ADMIN_TOKEN,
                    Settings.AGENT_TOKEN,
                    Api.AGENT_TOKEN)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Map<String, String> configuration = new HashMap<>(launch.configuration());
        configuration.put("quarkus.http.test-port", "0");
        configuration.put("fusebox.environment", "testing");
        return configuration;
    }

    @Override
    public void stop() {
        try {
            launch.close();
            FileUtils.deleteDirectory(directory.toFile());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
