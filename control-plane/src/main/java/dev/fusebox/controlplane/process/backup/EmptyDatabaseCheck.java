package dev.fusebox.controlplane.process.backup;

import java.sql.SQLException;
import java.util.List;

/**
 * Whether a restore may take a database. Every saved policy or override takes a revision, so one with no revision past
 * the first holds only what a server and its agents write by themselves.
 */
final class EmptyDatabaseCheck {
    private EmptyDatabaseCheck() {}

    static void check(Transaction transaction) throws SQLException {
        Schema schema = new Schema(transaction);
        List<String> tables = schema.tableNames();
        if (!tables.isEmpty()) {
            if (schema.version().isEmpty() || !tables.contains("revision")) {
                throw notEmpty("tables that are not Fusebox's, such as " + tables.get(0));
            }
            if (transaction.finds("select 1 from revision where number > 0")) {
                throw notEmpty("policies or overrides, or their history");
            }
        }
        // The name is the one that application.properties gives the server's connections.
        if (transaction.finds(
                "select 1 from pg_stat_activity where datname = current_database() and application_name = 'fusebox'")) {
            throw new BackupException("A Fusebox server is using this database; stop every replica, and try again.");
        }
    }

    private static BackupException notEmpty(String contents) {
        return new BackupException("The database is not empty, for it holds " + contents
                + "; set FUSEBOX_DATA_DIR or FUSEBOX_DB_URL to a new one.");
    }
}
