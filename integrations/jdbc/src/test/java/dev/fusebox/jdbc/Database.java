package dev.fusebox.jdbc;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One Postgres for all the tests, which its library stops as the JVM ends, and a connection to it that no guard sees. */
final class Database {
    static final String SUCCEED = "00000";
    static final String OUT_OF_MEMORY = "53200";
    static final String HANG = "hang";

    /** A sequence counts the calls, since it does not roll back. */
    private static final String SCHEMA = """
            create table orders (id int primary key);
            create table script (steps text[]);
            create sequence calls;
            create function scripted() returns int language plpgsql as $$
            declare
                number bigint := nextval('calls');
                step text := (select steps[least(number, cardinality(steps))] from script);
            begin
                if step = 'hang' then
                    perform pg_sleep(600);
                elsif step <> '00000' then
                    raise exception 'Scripted' using errcode = step;
                end if;
                return number;
            end $$""";

    private static final EmbeddedPostgres POSTGRES;
    private static final Connection ADMIN;

    static {
        try {
            POSTGRES = EmbeddedPostgres.builder()
                    .setPGStartupWait(Duration.ofMinutes(2))
                    .start();
            ADMIN = POSTGRES.getPostgresDatabase().getConnection();
        } catch (IOException | SQLException e) {
            throw new IllegalStateException(e);
        }
        execute(SCHEMA);
    }

    private Database() {}

    static int port() {
        return POSTGRES.getPort();
    }

    /** Ends the sessions that a test has left, and empties the table. */
    static void reset() {
        execute("""
                select pg_advisory_unlock_all();
                select pg_terminate_backend(pid) from pg_stat_activity where application_name = 'pool';
                delete from orders""");
    }

    /** Each call of {@code scripted()} hangs or ends with the next of these SQLSTATEs, and then keeps to the last. */
    static void script(String... steps) {
        execute("delete from script; alter sequence calls restart; insert into script values ("
                + Stream.of(steps).collect(Collectors.joining(",", "'{", "}'")) + ")");
    }

    static int calls() {
        return query("select case when is_called then last_value else 0 end from calls");
    }

    /** How many statements from a pool are asleep or waiting for a lock. */
    static int blocked() {
        return query("""
                select count(*) from pg_stat_activity
                where application_name = 'pool' and wait_event_type in ('Timeout', 'Lock')""");
    }

    static int orders() {
        return query("select count(*) from orders");
    }

    static void execute(String sql) {
        try (Statement statement = ADMIN.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    static int query(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            rows.next();
            return rows.getInt(1);
        }
    }

    private static int query(String sql) {
        try {
            return query(ADMIN, sql);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
