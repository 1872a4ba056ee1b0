package dev.fusebox.controlplane.platform.store;

import io.agroal.api.AgroalDataSource;
import io.agroal.api.AgroalDataSource.FlushMode;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.agroal.DataSource;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import jakarta.persistence.PersistenceException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/**
 * Asks the database five times a second whether anything has changed, on a connection of its own that gives up after one.
 * There is no LISTEN, which dies silently and does not pass a pooler. It is also how the server knows of an outage at once,
 * where a pooled connection would wait for its long timeout.
 */
@Startup
@Singleton
public class DatabaseWatch {
    /**
     * One answer.
     *
     * @param tokens changes whenever a token is made, confirmed, revoked or restored
     * @param asked the {@link System#nanoTime} before the question, so all that was committed by then is in the answer
     */
    public record Poll(String revisionId, long tokens, long asked) {}

    private static final String READ_ONLY = "25006";

    /** Longer than any replica needs to notice that the database is back, and to tell its agents. */
    private static final Duration SETTLED = Duration.ofSeconds(5);

    private final List<Consumer<Poll>> watchers = new CopyOnWriteArrayList<>();
    private final AgroalDataSource pool;
    private final AgroalDataSource own;
    private final Outages outages;
    private volatile boolean down;
    private volatile long backSince = System.nanoTime() - SETTLED.toNanos();

    DatabaseWatch(
            AgroalDataSource pool,
            @DataSource("watch") AgroalDataSource own,
            Outages outages,
            JobScheduler jobs,
            MeterRegistry meters) {
        this.outages = outages;
        this.pool = pool;
        this.own = own;
        jobs.add("look for changes", Duration.ofMillis(180), this::look);
        Gauge.builder("fusebox.database.up", () -> down ? 0 : 1)
                .description("Whether this replica can reach its database")
                .register(meters);
    }

    /** The watcher must not block. */
    public void watch(Consumer<Poll> watcher) {
        watchers.add(watcher);
    }

    public boolean isDown() {
        return down;
    }

    /** False for a moment after an outage too, or the first replica to recover would draw the agents of all the others. */
    public boolean isSettled() {
        return !down && System.nanoTime() - backSince >= SETTLED.toNanos();
    }

    private void look() {
        Poll poll = askTwice();
        if (down) {
            backSince = System.nanoTime();
        }
        down = false;
        watchers.forEach(watcher -> watcher.accept(poll));
    }

    /** What killed this connection has probably killed the pool's too. Those in use are cut only if a new one fails. */
    private Poll askTwice() {
        try {
            return ask();
        } catch (SQLException first) {
            outages.seen();
            own.flush(FlushMode.ALL);
            pool.flush(FlushMode.GRACEFUL);
        }
        try {
            return ask();
        } catch (SQLException second) {
            outages.seen();
            down = true;
            pool.flush(FlushMode.ALL);
            throw new PersistenceException(second);
        }
    }

    private Poll ask() throws SQLException {
        long asked = System.nanoTime();
        try (Connection connection = own.getConnection();
                Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("""
                        select (select id from revision order by number desc limit 1),
                               (select sum(hashtext(concat(hash, name, confirmed_at, tableoid))) from token where revoked_at is null),
                               current_setting('transaction_read_only')::boolean
                        """)) {
            row.next();
            if (row.getBoolean(3)) {
                throw new SQLException("it has become read-only, as after a failover", READ_ONLY);
            }
            return new Poll(String.valueOf(row.getString(1)), row.getLong(2), asked);
        }
    }
}
