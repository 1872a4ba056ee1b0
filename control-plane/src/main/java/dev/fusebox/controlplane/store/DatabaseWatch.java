package dev.fusebox.controlplane.store;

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
     * @param tokens changes whenever a token is made or revoked
     * @param asked the {@link System#nanoTime} before the question, so all that was committed by then is in the answer
     */
    public record Sighting(String revisionId, long tokens, long asked) {}

    private final List<Consumer<Sighting>> watchers = new CopyOnWriteArrayList<>();
    private final AgroalDataSource pool;
    private final AgroalDataSource own;
    private volatile boolean down;

    DatabaseWatch(
            AgroalDataSource pool, @DataSource("watch") AgroalDataSource own, Chores chores, MeterRegistry meters) {
        this.pool = pool;
        this.own = own;
        chores.add("look for changes", Duration.ofMillis(180), this::look);
        Gauge.builder("fusebox.database.up", () -> down ? 0 : 1)
                .description("Whether this replica can reach its database")
                .register(meters);
    }

    /** The watcher must not block. */
    public void watch(Consumer<Sighting> watcher) {
        watchers.add(watcher);
    }

    public boolean isDown() {
        return down;
    }

    private void look() {
        Sighting sighting = askTwice();
        down = false;
        watchers.forEach(watcher -> watcher.accept(sighting));
    }

    /** What killed this connection has probably killed the pool's too. Those in use are cut only if a new one fails. */
    private Sighting askTwice() {
        try {
            return ask();
        } catch (SQLException first) {
            own.flush(FlushMode.ALL);
            pool.flush(FlushMode.GRACEFUL);
        }
        try {
            return ask();
        } catch (SQLException second) {
            down = true;
            pool.flush(FlushMode.ALL);
            throw new PersistenceException(second);
        }
    }

    private Sighting ask() throws SQLException {
        long asked = System.nanoTime();
        try (Connection connection = own.getConnection();
                Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("""
                        select (select id from revision order by number desc limit 1),
                               (select sum(hashtext(hash)) from token where revoked_at is null)
                        """)) {
            row.next();
            return new Sighting(String.valueOf(row.getString(1)), row.getLong(2), asked);
        }
    }
}
