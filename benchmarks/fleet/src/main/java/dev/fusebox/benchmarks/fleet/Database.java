package dev.fusebox.benchmarks.fleet;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;

/** A connection of its own to a server's embedded database. */
final class Database implements AutoCloseable {
    private final Connection connection;

    Database(Path data) throws IOException, SQLException {
        connection = DriverManager.getConnection(url(data), "postgres", password(data));
    }

    /** By Postgres's own count. */
    static long rowsWritten(Path data) throws IOException, SQLException {
        try (Database database = new Database(data)) {
            return database.number("select sum(n_tup_ins + n_tup_upd) from pg_stat_user_tables");
        }
    }

    /** The settings with which a further replica uses it. */
    static Map<String, String> settingsFor(Path data) throws IOException {
        return Map.of(
                "FUSEBOX_DB_URL", url(data), "FUSEBOX_DB_USER", "postgres", "FUSEBOX_DB_PASSWORD", password(data));
    }

    long number(String query) {
        try (Statement statement = connection.createStatement();
                ResultSet found = statement.executeQuery(query)) {
            found.next();
            return found.getLong(1);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    void run(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }

    private static String url(Path data) throws IOException {
        String port =
                Files.readAllLines(data.resolve("postgres/postmaster.pid")).get(3);
        return "jdbc:postgresql://127.0.0.1:" + port + "/postgres";
    }

    private static String password(Path data) throws IOException {
        return Files.readString(data.resolve("postgres-password")).strip();
    }
}
