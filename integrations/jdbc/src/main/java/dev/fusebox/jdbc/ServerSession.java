package dev.fusebox.jdbc;

import java.lang.System.Logger.Level;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.postgresql.PGConnection;

/** The ways to stop a running statement from another thread. The connection and the statement are the pool's. */
record ServerSession(Connection connection, Statement statement) {
    private static final System.Logger LOG = System.getLogger("dev.fusebox");
    private static final boolean HAS_POSTGRES = hasClass("org.postgresql.PGConnection");

    /**
     * Postgres's {@code Statement.cancel} works once for each execution, and holds up the statement's own thread for as long as
     * it tries to reach the server. Its connection's {@code cancelQuery} does neither.
     */
    void cancel() {
        try {
            if (HAS_POSTGRES && connection.isWrapperFor(PGConnection.class)) {
                connection.unwrap(PGConnection.class).cancelQuery();
            } else {
                statement.cancel();
            }
        } catch (SQLException e) {
            LOG.log(Level.DEBUG, "Could not cancel a statement that timed out", e);
        }
    }

    /** Returns whether it could. It goes to the driver's connection, which Agroal's {@code abort} forgets without closing. */
    boolean drop() {
        try {
            connection.unwrap(Connection.class).abort(Runnable::run);
            LOG.log(
                    Level.WARNING,
                    "Dropped a database connection, because a statement that timed out could not be cancelled");
            return true;
        } catch (SQLException e) {
            LOG.log(Level.WARNING, "Could neither cancel a statement that timed out nor drop its connection", e);
            return false;
        }
    }

    /** A pool evicts a connection when an exception passes through it, and a statement that succeeded has thrown none. */
    void tellPoolOfDrop() {
        try {
            connection.getWarnings();
        } catch (SQLException expected) {
            LOG.log(Level.TRACE, "The pool has seen that a connection is closed", expected);
        }
    }

    private static boolean hasClass(String name) {
        try {
            Class.forName(name, false, ServerSession.class.getClassLoader());
            return true;
        } catch (ClassNotFoundException absent) {
            return false;
        }
    }
}
