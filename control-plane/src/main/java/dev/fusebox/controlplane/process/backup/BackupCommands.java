package dev.fusebox.controlplane.process.backup;

import dev.fusebox.controlplane.process.postgres.EmbeddedDatabase;
import dev.fusebox.controlplane.process.postgres.PostgresCluster;
import dev.fusebox.controlplane.process.settings.DataDirectory;
import dev.fusebox.controlplane.process.settings.DatabaseAddress;
import dev.fusebox.controlplane.process.settings.Settings;
import dev.fusebox.controlplane.process.settings.StartupException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Optional;

/** Finds the database that the settings name, for a backup or a restore. Each gives the sentence to print. */
public final class BackupCommands implements Closeable {
    private final Optional<DatabaseAddress> external;
    private final DataDirectory data;
    private Optional<EmbeddedDatabase> started = Optional.empty();

    public BackupCommands(Settings settings) {
        external = settings.externalDatabase();
        data = new DataDirectory(settings.dataDirectory());
    }

    public String backup(Path file) {
        Backup backup = Backup.to(file);
        try {
            DatabaseAddress source = external.isPresent() ? checked(external.get(), false) : embeddedSource();
            return backup.from(source.dataSource());
        } catch (IOException e) {
            throw data.unusable(e);
        }
    }

    public String restore(Path file) {
        Restore restore = Restore.from(file);
        try {
            DatabaseAddress target = external.isPresent() ? checked(external.get(), true) : embeddedTarget();
            return restore.into(target.dataSource());
        } catch (IOException e) {
            throw data.unusable(e);
        }
    }

    /** Waits for a Postgres that is starting, so that a signal at that moment leaves none running. */
    @Override
    public synchronized void close() throws IOException {
        if (started.isPresent()) {
            started.get().close();
        }
    }

    /** The running server's Postgres, or else one that is started for the purpose. */
    private DatabaseAddress embeddedSource() throws IOException {
        PostgresCluster cluster = new PostgresCluster(data);
        if (!cluster.exists()) {
            throw new StartupException("There is no database in " + data.root()
                    + "; set FUSEBOX_DATA_DIR or FUSEBOX_DB_URL as you do for the server.");
        }
        Optional<FileChannel> lock = data.tryLock();
        if (lock.isPresent()) {
            return start(lock.get());
        }
        return cluster.address(cluster.runningPort()
                .orElseThrow(() -> new StartupException(
                        "The Postgres in " + data.root() + " is starting or stopping; try again in a moment.")));
    }

    private DatabaseAddress embeddedTarget() throws IOException {
        return start(data.tryLock()
                .orElseThrow(() -> new StartupException(
                        "A Fusebox server is using " + data.root() + "; stop it, and try again.")));
    }

    private synchronized DatabaseAddress start(FileChannel lock) throws IOException {
        started = Optional.of(EmbeddedDatabase.start(new PostgresCluster(data), lock));
        return started.get().address();
    }

    private static DatabaseAddress checked(DatabaseAddress address, boolean toWrite) {
        address.check(toWrite);
        return address;
    }
}
