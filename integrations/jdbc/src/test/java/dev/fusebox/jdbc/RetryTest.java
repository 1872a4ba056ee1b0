package dev.fusebox.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fusebox.RetryPolicy;
import java.io.StringReader;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RetryTest extends PoolFixture {
    private static final String MARKED = FuseboxJdbc.IDEMPOTENT + SCRIPTED;

    @BeforeEach
    void retriesAndAFailureThatPasses() {
        policy(all -> all.retry(RetryPolicy.builder().build()));
        Database.script(Database.OUT_OF_MEMORY, Database.SUCCEED);
    }

    @Test
    void aMarkedStatementIsSentAgainWithItsParameters() throws SQLException {
        try (Connection connection = orders.getConnection();
                PreparedStatement insert = connection.prepareStatement(
                        "/* idempotent */ insert into orders values (? + scripted()) on conflict do nothing")) {
            insert.setInt(1, 40);
            insert.executeUpdate();
        }
        assertThat(query("select id from orders")).isEqualTo(42);
    }

    @Test
    void aSelectIsNotRetriedWithoutTheMark() {
        assertNotRetried(() -> query(SCRIPTED));
    }

    @Test
    void nothingIsRetriedWithAutoCommitOff() throws SQLException {
        try (Connection connection = orders.getConnection()) {
            connection.setAutoCommit(false);
            assertNotRetried(() -> execute(connection, MARKED));
            connection.rollback();
        }
    }

    @Test
    void nothingIsRetriedInATransactionThatSqlBegan() throws SQLException {
        try (Connection connection = orders.getConnection()) {
            execute(connection, "BEGIN");
            assertNotRetried(() -> execute(connection, MARKED));
        }
    }

    @Test
    void nothingIsRetriedInAFrameworksTransaction() {
        inFrameworksTransaction = true;

        assertNotRetried(() -> query(MARKED));
    }

    @Test
    void aBatchIsNotRetried() throws SQLException {
        try (Connection connection = orders.getConnection();
                PreparedStatement insert = connection.prepareStatement(
                        FuseboxJdbc.IDEMPOTENT + "insert into orders values (scripted())")) {
            insert.addBatch();
            assertNotRetried(insert::executeBatch);
        }
    }

    @Test
    void aStatementWithAStreamIsNotRetried() throws SQLException {
        try (Connection connection = orders.getConnection();
                PreparedStatement select = connection.prepareStatement(MARKED + ", ?")) {
            select.setCharacterStream(1, new StringReader("once"));
            assertNotRetried(select::executeQuery);
        }
    }

    @Test
    void aConnectionIsAskedForOnTheCallersThreadAndOnlyOnceInATransaction() {
        network.close();
        List<Thread> askers = new ArrayList<>();
        ThrowingCallable borrow = () -> FuseboxJdbc.of(kit.fusebox(), "orders").borrow(() -> {
            askers.add(Thread.currentThread());
            return DriverManager.getConnection(network.url());
        });

        assertThatThrownBy(borrow).isInstanceOf(SQLException.class);
        assertThat(askers).hasSize(3).containsOnly(Thread.currentThread());

        inFrameworksTransaction = true;
        assertThatThrownBy(borrow).isInstanceOf(SQLException.class);
        assertThat(askers).hasSize(4);
    }

    private void assertNotRetried(ThrowingCallable call) {
        assertThatThrownBy(call).hasFieldOrPropertyWithValue("SQLState", Database.OUT_OF_MEMORY);
        assertThat(statistics().retries()).isZero();
    }
}
