package dev.fusebox.jdbc;

import dev.fusebox.Verdict;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransientConnectionException;
import java.util.Objects;

/** What an exception says about the database. Some drivers tell by its type, and Postgres's only by its SQLSTATE. */
final class SqlVerdicts {
    private static final String IN_FAILED_TRANSACTION = "25P02";

    private SqlVerdicts() {}

    static Verdict onConnecting(SQLException thrown) {
        if (thrown instanceof SQLFeatureNotSupportedException) {
            return Verdict.IGNORED;
        }
        // Class 28 is a refused login, and repeating that can lock the account.
        return state(thrown).startsWith("28") ? Verdict.PERMANENT_FAILURE : Verdict.FAILURE;
    }

    /** A retry would use the same connection, so there is none once that is lost. */
    static Verdict onStatement(SQLException thrown) {
        if (thrown instanceof SQLTimeoutException
                || thrown instanceof SQLRecoverableException
                || thrown instanceof SQLTransientConnectionException
                || thrown instanceof SQLNonTransientConnectionException) {
            return Verdict.PERMANENT_FAILURE;
        }
        String state = state(thrown);
        if (state.length() < 2 || state.equals(IN_FAILED_TRANSACTION)) {
            return Verdict.IGNORED;
        }
        return switch (state.substring(0, 2)) {
            // Insufficient resources.
            case "53" -> Verdict.FAILURE;
            // A lost connection, a shutdown or the server's own timeout, a system error, an internal error.
            case "08", "57", "58", "XX" -> Verdict.PERMANENT_FAILURE;
            default -> Verdict.SUCCESS;
        };
    }

    private static String state(SQLException thrown) {
        return Objects.requireNonNullElse(thrown.getSQLState(), "");
    }
}
