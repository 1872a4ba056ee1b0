package dev.fusebox.jdbc;

import dev.fusebox.Guard;
import dev.fusebox.spi.AdapterGuard;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** A connection whose statements are guarded. It holds no permit, so one that is never closed leaks nothing of the guard's. */
final class ConnectionHandler extends Forwarder<Connection> {
    private final Guard guard;

    /** JDBC does not tell when a transaction that SQL began has ended, so this stays set. */
    private boolean sawBegin;

    ConnectionHandler(Connection connection, Guard guard) {
        super(connection);
        this.guard = guard;
    }

    @Override
    @Nullable
    Object handle(Object proxy, Method method, @Nullable Object[] arguments) throws SQLException {
        Object result = forward(method, arguments);
        Class<?> type = method.getReturnType();
        if (result instanceof Statement statement && Statement.class.isAssignableFrom(type)) {
            return new StatementHandler(statement, SqlText.in(arguments), this, proxy).proxy(type);
        }
        if (result != null && type == DatabaseMetaData.class) {
            return new ChildHandler(result, Connection.class, proxy).proxy(type);
        }
        return result;
    }

    /** The guard for a statement that is about to run. */
    Guard guardFor(SqlText sql, boolean canBeSentAgain) throws SQLException {
        sawBegin |= sql.beginsTransaction();
        return canBeSentAgain && sql.isIdempotent() && !isInTransaction() ? guard.idempotent() : guard;
    }

    private boolean isInTransaction() throws SQLException {
        return sawBegin || !target.getAutoCommit() || AdapterGuard.of(guard).callerIsPinned();
    }
}
