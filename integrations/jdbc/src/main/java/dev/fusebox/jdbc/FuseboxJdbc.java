package dev.fusebox.jdbc;

import dev.fusebox.Call;
import dev.fusebox.Fusebox;
import dev.fusebox.Guard;
import dev.fusebox.Verdict;
import dev.fusebox.spi.AdapterGuard;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import javax.sql.DataSource;

/**
 * Puts one pool under the policy of {@code jdbc/NAME}. Thread-safe. The whole policy applies to the wait for a connection. Only
 * the timeout, the breaker and the retry apply to a statement, and nothing applies to a commit, a rollback or a close. All of
 * it runs on the caller's thread.
 *
 * <p>A timeout is the cause of a {@link java.sql.SQLTimeoutException}, and a rejection the cause of a {@link
 * java.sql.SQLTransientConnectionException}.
 */
public final class FuseboxJdbc {
    /** A statement that begins with this comment may be retried, outside a transaction. No other ever is. */
    public static final String IDEMPOTENT = "/* idempotent */ ";

    private final Guard borrowing;
    private final Guard executing;

    private FuseboxJdbc(Guard plain) {
        Guard guard = AdapterGuard.of(plain).failingDrillsWith(SqlCalls::brokenConnection);
        // A pool hands out connections to a database that fails every statement, so getting one proves nothing.
        borrowing = guard.onResult(Connection.class, connection -> Verdict.IGNORED)
                .onException(SQLException.class, SqlVerdicts::onConnecting);
        executing = AdapterGuard.of(guard)
                .onHeldConnection()
                .onException(RuntimeException.class, misuse -> Verdict.IGNORED)
                .onException(SQLException.class, SqlVerdicts::onStatement);
    }

    /** For one pool, whose name tells it from the service's others. */
    public static FuseboxJdbc of(Fusebox fusebox, String name) {
        if (name.isBlank()) {
            throw new IllegalArgumentException("A pool needs a name, such as orders");
        }
        return new FuseboxJdbc(fusebox.guard("jdbc/" + name));
    }

    /** The pool, guarded. Close the pool itself when you have done with it. */
    public DataSource wrap(DataSource pool) {
        return new DataSourceHandler(Objects.requireNonNull(pool, "pool"), this).proxy(DataSource.class);
    }

    /** Takes one connection from a pool, as the result of {@link #wrap} does. It is for a wrapper of your own. */
    public Connection borrow(Call<Connection, SQLException> pool) throws SQLException {
        Guard guard = AdapterGuard.of(borrowing).callerIsPinned() ? borrowing : borrowing.idempotent();
        return wrapConnection(SqlCalls.run(guard, attempt -> pool.call()));
    }

    /** Guards the statements of a connection that needed no admission, such as one that the caller's transaction holds. */
    public Connection wrapConnection(Connection held) {
        return new ConnectionHandler(Objects.requireNonNull(held, "held"), executing).proxy(Connection.class);
    }
}
