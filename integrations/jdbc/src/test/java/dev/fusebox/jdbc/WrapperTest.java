package dev.fusebox.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.postgresql.PGConnection;
import org.postgresql.PGStatement;

class WrapperTest extends PoolFixture {
    @Test
    void unwrapReachesThePoolAndTheDriver() throws SQLException {
        assertThat(orders.unwrap(DataSource.class)).isSameAs(pool);
        assertThat(orders.isWrapperFor(FuseboxJdbc.class)).isTrue();
        assertThat(orders.unwrap(FuseboxJdbc.class)).isNotNull();
        try (Connection connection = orders.getConnection();
                Statement statement = connection.prepareStatement("select 1")) {
            assertThat(connection.unwrap(PGConnection.class).getBackendPID())
                    .isEqualTo(Database.query(connection, "select pg_backend_pid()"));
            assertThat(statement.isWrapperFor(PGStatement.class)).isTrue();
        }
    }

    @Test
    void everyWayBackLeadsToTheGuardedObject() throws SQLException {
        try (Connection connection = orders.getConnection();
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery("select 1")) {
            assertThat(statement.getConnection()).isSameAs(connection);
            assertThat(rows.getStatement()).isSameAs(statement);
            assertThat(connection.getMetaData().getConnection()).isSameAs(connection);
            assertThat(statement).isEqualTo(rows.getStatement()).isNotEqualTo(connection);
        }
    }

    @Test
    void aProcedureCallIsGuardedAndKeepsItsOutput() throws SQLException {
        try (Connection connection = orders.getConnection();
                CallableStatement call = connection.prepareCall("{? = call upper(?)}")) {
            call.registerOutParameter(1, Types.VARCHAR);
            call.setString(2, "order");
            call.execute();

            assertThat(call.getString(1)).isEqualTo("ORDER");
        }
        assertThat(statistics().successes()).isOne();
    }
}
