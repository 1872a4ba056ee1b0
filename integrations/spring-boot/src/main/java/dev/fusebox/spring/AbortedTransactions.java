package dev.fusebox.spring;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Postgres answers the commit of a transaction that it has aborted with a rollback, and its driver reports no error. */
final class AbortedTransactions {
    private static final String IN_FAILED_TRANSACTION = "25P02";

    private AbortedTransactions() {}

    /** Tells Spring of those on this thread, so that their commit throws. */
    static void markRollbackOnly() {
        for (Object resource :
                TransactionSynchronizationManager.getResourceMap().values()) {
            if (resource instanceof ConnectionHolder holder
                    && holder.getConnectionHandle() != null
                    && isAborted(holder)) {
                holder.setRollbackOnly();
            }
        }
    }

    /** It asks past the guard of the connection, whose breaker the failed statement may have opened. */
    private static boolean isAborted(ConnectionHolder holder) {
        try (Statement statement =
                holder.getConnection().unwrap(Connection.class).createStatement()) {
            statement.execute("select 1");
            return false;
        } catch (SQLException e) {
            return IN_FAILED_TRANSACTION.equals(e.getSQLState());
        }
    }
}
