package dev.fusebox.jdbc;

import static org.awaitility.Awaitility.await;

import dev.fusebox.Fusebox;
import dev.fusebox.Policy;
import dev.fusebox.Statistics;
import dev.fusebox.spi.ContextPropagator;
import dev.fusebox.testing.FuseboxExtension;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.UnaryOperator;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Each kind of pool with one connection, under an agent whose time the test moves. */
@ParameterizedClass
@EnumSource(Pool.class)
@Timeout(60)
abstract class PoolFixture implements ContextPropagator {
    static final String ENDPOINT = "jdbc/orders";
    static final String SCRIPTED = "select scripted()";

    @RegisterExtension
    final FuseboxExtension kit = FuseboxExtension.of(Fusebox.builder("test").propagate(this));

    @Parameter
    Pool kind;

    final Relay network = new Relay();
    boolean inFrameworksTransaction;
    DataSource pool;
    DataSource orders;

    @Override
    public UnaryOperator<Runnable> capture() {
        return UnaryOperator.identity();
    }

    @Override
    public boolean pinsToThread() {
        return inFrameworksTransaction;
    }

    @BeforeEach
    void openPool() throws SQLException {
        pool = kind.open(network.url(), 1);
        orders = FuseboxJdbc.of(kit.fusebox(), "orders").wrap(pool);
    }

    @AfterEach
    void closePool() throws Exception {
        network.release();
        ((AutoCloseable) pool).close();
        network.close();
        Database.reset();
    }

    void policy(UnaryOperator<Policy.Builder> sections) {
        kit.setPolicies(sections.apply(Policy.builder("databases", "jdbc/*")).build());
    }

    Statistics statistics() {
        return kit.fusebox().guard(ENDPOINT).statistics();
    }

    /** On a connection of its own. */
    int query(String sql) throws SQLException {
        try (Connection connection = orders.getConnection()) {
            return Database.query(connection, sql);
        }
    }

    /** It changes when the pool replaces its connection. */
    int serverProcess() throws SQLException {
        try (Connection connection = pool.getConnection()) {
            return Database.query(connection, "select pg_backend_pid()");
        }
    }

    static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    static <T> Future<T> inBackground(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        new Thread(task).start();
        return task;
    }

    /** Returns once the thread is parked, so that the guard's timer is running. */
    Future<Integer> waitingForAConnection() {
        FutureTask<Integer> task = new FutureTask<>(() -> query("select 1"));
        Thread caller = new Thread(task);
        caller.start();
        until(() -> caller.getState() == Thread.State.TIMED_WAITING);
        return task;
    }

    static void until(Callable<Boolean> condition) {
        await().pollInterval(Duration.ofMillis(5))
                .atMost(Duration.ofSeconds(30))
                .until(condition);
    }
}
