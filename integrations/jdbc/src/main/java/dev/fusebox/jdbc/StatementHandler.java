package dev.fusebox.jdbc;

import dev.fusebox.spi.AttemptContext;
import java.io.InputStream;
import java.io.Reader;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** A statement of any of the three kinds, each of whose executions is a guarded call. */
final class StatementHandler extends Forwarder<Statement> {
    private static final String CANCELLED = "HY008";

    private final SqlText prepared;
    private final ConnectionHandler connection;
    private final Object connectionProxy;
    private boolean hasStreamParameter;
    private boolean reachedDriver;
    private volatile boolean cancelledByCaller;

    StatementHandler(Statement statement, SqlText prepared, ConnectionHandler connection, Object connectionProxy) {
        super(statement);
        this.prepared = prepared;
        this.connection = connection;
        this.connectionProxy = connectionProxy;
    }

    @Override
    @Nullable
    Object handle(Object proxy, Method method, @Nullable Object[] arguments) throws SQLException {
        if (method.getName().equals("cancel")) {
            cancelledByCaller = true;
        }
        for (Object argument : arguments) {
            hasStreamParameter |= argument instanceof InputStream || argument instanceof Reader;
        }
        Object result =
                method.getName().startsWith("execute") ? execute(method, arguments) : forward(method, arguments);
        if (result != null && method.getReturnType() == ResultSet.class) {
            return new ChildHandler(result, Statement.class, proxy).proxy(ResultSet.class);
        }
        return method.getReturnType() == Connection.class ? connectionProxy : result;
    }

    @SuppressWarnings("NullAway") // It does not see that the result may be null.
    private @Nullable Object execute(Method method, @Nullable Object[] arguments) throws SQLException {
        SqlText sql = arguments.length == 0 ? prepared : SqlText.in(arguments);
        if (sql.endsTransaction()) {
            return forward(method, arguments);
        }
        boolean batch = method.getName().endsWith("Batch");
        cancelledByCaller = false;
        reachedDriver = false;
        try {
            return SqlCalls.run(
                    connection.guardFor(sql, !batch && !hasStreamParameter),
                    attempt -> attempt(attempt, method, arguments));
        } catch (SQLException e) {
            // A driver empties a batch that fails. One that it never got, after a rejection or in a drill, would be
            // sent with the next.
            if (batch && !reachedDriver) {
                target.clearBatch();
            }
            throw e;
        }
    }

    private @Nullable Object attempt(AttemptContext attempt, Method method, @Nullable Object[] arguments)
            throws SQLException {
        RunningStatement running = RunningStatement.start(attempt, new ServerSession(connection.target, target));
        try {
            if (cancelledByCaller) {
                throw new SQLException("The statement was cancelled", CANCELLED);
            }
            reachedDriver = true;
            return forward(method, arguments);
        } catch (SQLException e) {
            if (cancelledByCaller) {
                attempt.abandon();
            }
            throw e;
        } finally {
            running.end();
        }
    }
}
