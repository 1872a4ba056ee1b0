package dev.fusebox.benchmarks.fleet;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Starts the servers that a part of the benchmark needs. Their data goes into the scratch directory. */
record Servers(Path bareJar, Path controlPlaneJar, Path scratch) {
    Server bare() throws IOException, InterruptedException {
        return Server.bare(bareJar);
    }

    Path newDataDirectory() throws IOException {
        return Files.createTempDirectory(scratch, "data").toRealPath();
    }

    /** It has the fleet's policies. */
    Server controlPlane(Path data) throws IOException, InterruptedException {
        Server server = Server.controlPlane(controlPlaneJar, data);
        Policies.saveAll(server);
        return server;
    }

    /** On the embedded Postgres of the server with that data directory. */
    Server furtherReplica(Path dataOfFirst) throws IOException, InterruptedException {
        return Server.controlPlane(controlPlaneJar, newDataDirectory(), Database.settingsFor(dataOfFirst));
    }
}
