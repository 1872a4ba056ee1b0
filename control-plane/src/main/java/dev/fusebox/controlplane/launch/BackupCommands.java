package dev.fusebox.controlplane.launch;

import dev.fusebox.controlplane.backup.Backup;
import dev.fusebox.controlplane.backup.Restore;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Optional;

/** Finds the database that the settings name, for a backup or a restore. Each gives the sentence to print. */
final class BackupCommands implements Closeable {
    private final Optional<DatabaseAddress> external;
    private final DataDirectory data;
    private Optional<EmbeddedDatabase> started = Optional.empty();

    BackupCommands(Settings settings) {
        external = settings.externalDatabase();
        data = new DataDirectory(settings.dataDirectory());
    }

    String backup(Path file) {
        Backup backup = Backup.to(file);
        try {
            DatabaseAddress source = external.isPresent() ? checked(external.get(), false) : embeddedSource();
            return backup.from(source.dataSource());
        } catch (IOException e) {
            throw data.unusable(e);
        }
    }

    String restore(Path file) {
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
        Cluster cluster = new Cluster(data);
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
        started = Optional.of(EmbeddedDatabase.start(new Cluster(data), lock));
        return started.get().address();
    }

    private static DatabaseAddress checked(DatabaseAddress address, boolean toWrite) {
        address.check(toWrite);
        return address;
    }
}
