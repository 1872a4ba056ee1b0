package dev.fusebox.controlplane.process.postgres;

import dev.fusebox.controlplane.access.token.Secrets;
import dev.fusebox.controlplane.process.settings.DataDirectory;
import dev.fusebox.controlplane.process.settings.DatabaseAddress;
import dev.fusebox.controlplane.process.settings.StartupException;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.OptionalInt;
import org.apache.commons.io.FileUtils;

/** The embedded Postgres's files, and how to run it on them: durably, on loopback, behind a generated password. */
public record PostgresCluster(DataDirectory data) {
    static final int ANY_PORT = 0;

    /** The major version of the binaries in the POM. Postgres cannot open the files of another. */
    private static final String MAJOR_VERSION = "17";

    private static final String PASSWORD_FILE = "postgres-password";
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    public boolean exists() {
        return Files.exists(folder());
    }

    /** Under another name until it has run once, so that a first start that is killed leaves no half-made database. */
    void create() throws IOException {
        Path draft = data.resolve("postgres-being-created");
        processes().stopAll(draft);
        FileUtils.deleteDirectory(draft.toFile());
        data.writeSecret(PASSWORD_FILE, Secrets.generate());
        run(draft, ANY_PORT).close();
        Files.move(draft, folder(), StandardCopyOption.ATOMIC_MOVE);
        try (FileChannel directory = FileChannel.open(data.root())) {
            directory.force(true);
        }
    }

    EmbeddedPostgres run(int port) throws IOException {
        String version = Files.readString(folder().resolve("PG_VERSION")).strip();
        if (!version.equals(MAJOR_VERSION)) {
            throw new StartupException(folder() + " holds a Postgres " + version
                    + " database, and this Fusebox embeds Postgres " + MAJOR_VERSION + ".");
        }
        return run(folder(), port);
    }

    public OptionalInt runningPort() throws IOException {
        return processes().portOf(folder());
    }

    public DatabaseAddress address(int port) throws IOException {
        return new DatabaseAddress("jdbc:postgresql://127.0.0.1:" + port + "/postgres", "postgres", password());
    }

    Path log() {
        return data.resolve("postgres.log");
    }

    private EmbeddedPostgres run(Path files, int port) throws IOException {
        String password = password();
        PostgresProcesses processes = processes();
        processes.stopAll(files);
        discardHalfUnpacked(processes.binaries());
        // The library keeps this file locked for a Postgres that has died or never started, and would refuse the next.
        Files.deleteIfExists(files.resolve("epg-lock"));
        try {
            return EmbeddedPostgres.builder()
                    .setDataDirectory(files)
                    .setPort(port)
                    .setOverrideWorkingDirectory(processes.binaries().toFile())
                    .setRegisterShutdownHook(false)
                    .setPGStartupWait(PATIENCE)
                    .setOutputRedirector(ProcessBuilder.Redirect.appendTo(log().toFile()))
                    .setErrorRedirector(ProcessBuilder.Redirect.appendTo(log().toFile()))
                    // The library is made for tests, and each of these defaults would lose data.
                    .setCleanDataDirectory(false)
                    .setServerConfig("fsync", "on")
                    .setServerConfig("synchronous_commit", "on")
                    // The library passes "locale" settings to initdb as options, after its own "trust".
                    .setLocaleConfig("locale", "C")
                    .setLocaleConfig("auth", "scram-sha-256")
                    .setLocaleConfig("pwfile", data.resolve(PASSWORD_FILE).toString())
                    .setConnectConfig("password", password)
                    .setServerConfig("listen_addresses", "127.0.0.1")
                    .setServerConfig("unix_socket_directories", "")
                    .setServerConfig("log_checkpoints", "off")
                    .start();
        } catch (IOException | IllegalStateException e) {
            processes.stopAll(files);
            throw new StartupException(
                    "The embedded Postgres did not start, and " + log() + " may say why: " + e.getMessage(), e);
        }
    }

    /** The library marks a folder of binaries once it is whole, and fails on one that it was stopped in the middle of. */
    private static void discardHalfUnpacked(Path binaries) throws IOException {
        try (DirectoryStream<Path> folders = Files.newDirectoryStream(binaries, "PG-*")) {
            for (Path folder : folders) {
                if (Files.notExists(folder.resolve(".exists"))) {
                    FileUtils.deleteDirectory(folder.toFile());
                }
            }
        }
    }

    private String password() throws IOException {
        Path file = data.resolve(PASSWORD_FILE);
        if (!Files.exists(file)) {
            throw new StartupException(
                    file + " is missing, and the database in " + folder() + " cannot be opened without it.");
        }
        return Files.readString(file).strip();
    }

    private PostgresProcesses processes() throws IOException {
        return new PostgresProcesses(data.privateFolder("postgres-binaries").toRealPath());
    }

    private Path folder() {
        return data.resolve("postgres");
    }
}
