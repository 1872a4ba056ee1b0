package dev.fusebox.controlplane.platform.store;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import jakarta.inject.Singleton;
import jakarta.persistence.PersistenceException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * SQL for the work that is about many rows and no entity. It joins the current transaction. Rows travel as JSON both
 * ways: a collection parameter becomes an array for {@code jsonb_to_recordset}, so a batch is one statement, and a result
 * row becomes the record whose components its columns are named after.
 */
@Singleton
public class Sql {
    private static final int PROMPT_MILLIS = 3000;

    private final DataSource database;
    private final ObjectMapper json;

    Sql(DataSource database, ObjectMapper json) {
        this.database = database;
        this.json = json;
    }

    public int update(String statement, @Nullable Object... parameters) {
        try (Connection connection = database.getConnection()) {
            return write(connection, statement, parameters);
        } catch (SQLException e) {
            throw new PersistenceException(e);
        }
    }

    /** The query may also be a statement with a {@code returning} clause. */
    public <T> List<T> query(Class<T> type, String query, @Nullable Object... parameters) {
        try (Connection connection = database.getConnection()) {
            return read(connection, type, query, parameters);
        } catch (SQLException e) {
            throw new PersistenceException(e);
        }
    }

    /** For a quick query that must not wait out the long socket timeout on a dead connection. */
    public <T> List<T> queryPromptly(Class<T> type, String query, @Nullable Object... parameters) {
        return withShortTimeout(connection -> read(connection, type, query, parameters));
    }

    /** The same for a statement. */
    public int updatePromptly(String statement, @Nullable Object... parameters) {
        return withShortTimeout(connection -> write(connection, statement, parameters));
    }

    /** The same for all that the work asks in the current transaction. */
    public <T> T promptly(Supplier<T> work) {
        return withShortTimeout(connection -> work.get());
    }

    /**
     * For a transaction that takes locks which other replicas need. If this one vanishes, Postgres would otherwise keep them
     * until TCP gives up on it, which takes hours. As a first statement, it also finds a dead connection soon.
     */
    public void rollBackIfAbandoned() {
        promptly(() -> update("set local idle_in_transaction_session_timeout = '5s'"));
    }

    /** After {@link #rollBackIfAbandoned}, for one that may work on 10,000 policies between two statements. */
    public void allowLongPauses() {
        update("set local idle_in_transaction_session_timeout = '30s'");
    }

    /** As a transaction's first statement, makes all of its queries see the database as it was at one moment. */
    public void useOneSnapshot() {
        update("set transaction isolation level repeatable read");
    }

    private <T> T withShortTimeout(Function<Connection, T> work) {
        try (Connection connection = database.getConnection()) {
            int usual = connection.getNetworkTimeout();
            connection.setNetworkTimeout(Runnable::run, PROMPT_MILLIS);
            try {
                return work.apply(connection);
            } finally {
                if (!connection.isClosed()) {
                    connection.setNetworkTimeout(Runnable::run, usual);
                }
            }
        } catch (SQLException e) {
            throw new PersistenceException(e);
        }
    }

    private int write(Connection connection, String statement, @Nullable Object[] parameters) {
        try (PreparedStatement prepared = connection.prepareStatement(statement)) {
            bind(prepared, parameters);
            return prepared.executeUpdate();
        } catch (SQLException | JsonProcessingException e) {
            throw new PersistenceException(e);
        }
    }

    private <T> List<T> read(Connection connection, Class<T> type, String query, @Nullable Object[] parameters) {
        try (PreparedStatement prepared =
                connection.prepareStatement("with found as (" + query + ") select to_json(found) from found")) {
            bind(prepared, parameters);
            List<T> found = new ArrayList<>();
            try (ResultSet rows = prepared.executeQuery()) {
                while (rows.next()) {
                    found.add(json.readValue(rows.getString(1), type));
                }
            }
            return found;
        } catch (SQLException | JsonProcessingException e) {
            throw new PersistenceException(e);
        }
    }

    private void bind(PreparedStatement statement, @Nullable Object[] parameters)
            throws SQLException, JsonProcessingException {
        for (int i = 0; i < parameters.length; i++) {
            Object parameter = parameters[i];
            if (parameter instanceof Collection<?> rows) {
                statement.setString(i + 1, json.writeValueAsString(rows));
            } else if (parameter instanceof Instant instant) {
                statement.setObject(i + 1, instant.atOffset(ZoneOffset.UTC));
            } else {
                statement.setObject(i + 1, parameter);
            }
        }
    }
}
