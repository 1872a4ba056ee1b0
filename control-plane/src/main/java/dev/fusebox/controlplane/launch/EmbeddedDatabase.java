package dev.fusebox.controlplane.launch;

import dev.fusebox.controlplane.access.Secrets;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.io.FileUtils;

/** A real, durable Postgres in the data directory, on a loopback port, behind a generated password. */
final class EmbeddedDatabase implements Closeable {
    /** The major version of the binaries in the POM. Postgres cannot open the files of another. */
    private static final String MAJOR_VERSION = "17";

    private static final String BINARIES = "postgres-binaries";
    private static final String PASSWORD_FILE = "postgres-password";
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private final FileChannel lock;
    private final EmbeddedPostgres postgres;
    private final String password;

    private EmbeddedDatabase(FileChannel lock, EmbeddedPostgres postgres, String password) {
        this.lock = lock;
        this.postgres = postgres;
        this.password = password;
    }

    static EmbeddedDatabase start(DataDirectory data) throws IOException {
        FileChannel lock = data.lock();
        Path cluster = data.resolve("postgres");
        checkVersion(cluster);
        String password = password(data, cluster);
        if (!Files.exists(cluster)) {
            create(data, cluster, password);
        }
        return new EmbeddedDatabase(lock, run(data, cluster, password), password);
    }

    /** Under another name until it has run once, so that a first start that is killed leaves no half-made database. */
    private static void create(DataDirectory data, Path cluster, String password) throws IOException {
        Path draft = data.resolve("postgres-being-created");
        stopOrphan(draft, data.privateFolder(BINARIES));
        FileUtils.deleteDirectory(draft.toFile());
        run(data, draft, password).close();
        Files.move(draft, cluster, StandardCopyOption.ATOMIC_MOVE);
        try (FileChannel directory = FileChannel.open(data.root())) {
            directory.force(true);
        }
    }

    private static EmbeddedPostgres run(DataDirectory data, Path cluster, String password) throws IOException {
        Path binaries = data.privateFolder(BINARIES);
        Path log = data.resolve("postgres.log");
        stopOrphan(cluster, binaries);
        try {
            return EmbeddedPostgres.builder()
                    .setDataDirectory(cluster)
                    .setOverrideWorkingDirectory(binaries.toFile())
                    .setRegisterShutdownHook(false)
                    .setPGStartupWait(PATIENCE)
                    .setOutputRedirector(ProcessBuilder.Redirect.appendTo(log.toFile()))
                    .setErrorRedirector(ProcessBuilder.Redirect.appendTo(log.toFile()))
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
            stopOrphan(cluster, binaries);
            throw new StartupException(
                    "The embedded Postgres did not start, and " + log + " may say why: " + e.getMessage(), e);
        }
    }

    DatabaseAddress address() {
        return new DatabaseAddress(
                "jdbc:postgresql://127.0.0.1:" + postgres.getPort() + "/postgres", "postgres", password);
    }

    @Override
    public void close() throws IOException {
        try (lock) {
            postgres.close();
        }
    }

    private static void checkVersion(Path cluster) throws IOException {
        Path marker = cluster.resolve("PG_VERSION");
        String found = Files.exists(marker) ? Files.readString(marker).strip() : MAJOR_VERSION;
        if (!found.equals(MAJOR_VERSION)) {
            throw new StartupException(cluster + " holds a Postgres " + found
                    + " database, and this Fusebox embeds Postgres " + MAJOR_VERSION + ".");
        }
    }

    private static String password(DataDirectory data, Path cluster) throws IOException {
        Path file = data.resolve(PASSWORD_FILE);
        if (!Files.exists(file)) {
            if (Files.exists(cluster.resolve("PG_VERSION"))) {
                throw new StartupException(
                        file + " is missing, and the database in " + cluster + " cannot be opened without it.");
            }
            data.writeSecret(PASSWORD_FILE, Secrets.generate());
        }
        return Files.readString(file).strip();
    }

    /** Postgres outlives a killed JVM. The lock is ours, so one that runs from our own binaries has no server. */
    private static void stopOrphan(Path cluster, Path binaries) throws IOException {
        Path pidFile = cluster.resolve("postmaster.pid");
        if (!Files.exists(pidFile)) {
            return;
        }
        Path ours = binaries.toRealPath();
        Optional<ProcessHandle> orphan = Files.readAllLines(pidFile).stream()
                .findFirst()
                .filter(line -> line.matches("\\d{1,10}"))
                .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)))
                .filter(process -> runsFrom(ours, process));
        if (orphan.isPresent()) {
            orphan.get().destroy();
            awaitEnd(orphan.get(), ours);
        }
        // Its number may since have gone to another process, which Postgres would take for a running twin.
        Files.deleteIfExists(pidFile);
    }

    /** Also false for a process that has ended but that nobody has reaped, as under a container's simple init. */
    private static boolean runsFrom(Path binaries, ProcessHandle process) {
        return process.info()
                .command()
                .filter(command -> Path.of(command).startsWith(binaries))
                .isPresent();
    }

    private static void awaitEnd(ProcessHandle orphan, Path binaries) {
        long started = System.nanoTime();
        while (runsFrom(binaries, orphan)) {
            if (System.nanoTime() - started > PATIENCE.toNanos()) {
                throw new StartupException("The Postgres of an earlier run (process " + orphan.pid()
                        + ") will not stop; end it and start again.");
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(50));
        }
    }
}
