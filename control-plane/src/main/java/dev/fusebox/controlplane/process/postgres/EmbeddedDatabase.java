package dev.fusebox.controlplane.process.postgres;

import dev.fusebox.controlplane.process.settings.DataDirectory;
import dev.fusebox.controlplane.process.settings.DatabaseAddress;
import dev.fusebox.controlplane.process.settings.StartupException;
import dev.fusebox.internal.time.DaemonThreads;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;

/** Keeps the data directory's Postgres running on one port, and the directory locked, until it is closed. */
public final class EmbeddedDatabase implements Closeable {
    private static final Logger LOG = Logger.getLogger(EmbeddedDatabase.class);

    private final PostgresCluster cluster;
    private final FileChannel lock;
    private final DatabaseAddress address;
    private final ScheduledExecutorService watch =
            Executors.newSingleThreadScheduledExecutor(new DaemonThreads().named("fusebox-postgres"));
    private EmbeddedPostgres postgres;

    private EmbeddedDatabase(PostgresCluster cluster, FileChannel lock) throws IOException {
        this.cluster = cluster;
        this.lock = lock;
        this.postgres = cluster.run(PostgresCluster.ANY_PORT);
        this.address = cluster.address(postgres.getPort());
    }

    public static EmbeddedDatabase start(DataDirectory data) throws IOException {
        FileChannel lock = data.tryLock()
                .orElseThrow(() -> new StartupException("Another Fusebox server is using " + data.root()
                        + ", or a backup or restore is; stop it, or set FUSEBOX_DATA_DIR to another directory."));
        return start(new PostgresCluster(data), lock);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The task handles its own failure.
    public static EmbeddedDatabase start(PostgresCluster cluster, FileChannel lock) throws IOException {
        if (!cluster.exists()) {
            cluster.create();
        }
        EmbeddedDatabase database = new EmbeddedDatabase(cluster, lock);
        database.watch.scheduleWithFixedDelay(database::revive, 1, 1, TimeUnit.SECONDS);
        return database;
    }

    public DatabaseAddress address() {
        return address;
    }

    @Override
    public synchronized void close() throws IOException {
        watch.shutdown();
        try (lock) {
            if (cluster.runningPort().isPresent()) {
                postgres.close();
            }
        }
    }

    /** Postgres itself recovers from the death of any process but the postmaster. */
    private synchronized void revive() {
        try {
            if (!watch.isShutdown() && cluster.runningPort().isEmpty()) {
                LOG.warnf("The embedded Postgres has stopped, and %s may say why. Starting it again.", cluster.log());
                postgres = cluster.run(postgres.getPort());
            }
        } catch (IOException | RuntimeException | Error e) {
            LOG.errorf("Cannot start the embedded Postgres again yet: %s", e.getMessage());
        }
    }
}
