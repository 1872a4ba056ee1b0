package dev.fusebox.benchmarks.fleet;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** Postgres's own count of the rows that have been written in the embedded database. */
final class Writes {
    private Writes() {}

    static long soFar(Path data) throws IOException, SQLException {
        String port =
                Files.readAllLines(data.resolve("postgres/postmaster.pid")).get(3);
        String password = Files.readString(data.resolve("postgres-password")).strip();
        try (Connection database = DriverManager.getConnection(
                        "jdbc:postgresql://127.0.0.1:" + port + "/postgres", "postgres", password);
                Statement statement = database.createStatement();
                ResultSet sum = statement.executeQuery("select sum(n_tup_ins + n_tup_upd) from pg_stat_user_tables")) {
            sum.next();
            return sum.getLong(1);
        }
    }
}
