package dev.fusebox.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.CircuitOpenException;
import dev.fusebox.CircuitState;
import dev.fusebox.InjectedFailureException;
import dev.fusebox.Registration;
import dev.fusebox.Statistics;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.time.Duration;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class BreakerTest extends PoolFixture {
    private static final Duration COOL_DOWN = Duration.ofSeconds(30);

    @BeforeEach
    void aBreakerThatAnySuccessKeepsClosed() {
        policy(all -> all.breaker(BreakerPolicy.builder()
                .windowCalls(2)
                .failureRatePercent(100)
                .openFor(COOL_DOWN)
                .build()));
    }

    @Test
    void gettingAConnectionDoesNotDiluteTheFailures() {
        Database.script(Database.OUT_OF_MEMORY);
        assertFails(() -> query(SCRIPTED), Database.OUT_OF_MEMORY);
        assertFails(() -> query(SCRIPTED), Database.OUT_OF_MEMORY);

        assertRejected(orders::getConnection);
    }

    @Test
    void aStatementIsTheTrialAndAConnectionIsNot() throws SQLException {
        kit.trip(ENDPOINT);
        kit.advance(COOL_DOWN);

        try (Connection connection = orders.getConnection()) {
            assertThat(statistics().state()).isEqualTo(CircuitState.HALF_OPEN);
            execute(connection, "select 1");
        }
        assertThat(statistics().state()).isEqualTo(CircuitState.CLOSED);
    }

    @Test
    void aConstraintViolationIsASuccessAndWhatFollowsItInATransactionIsNothing() throws SQLException {
        Database.execute("insert into orders values (1)");
        try (Connection connection = orders.getConnection()) {
            connection.setAutoCommit(false);
            assertFails(() -> execute(connection, "insert into orders values (1)"), "23505");
            assertFails(() -> execute(connection, "select 1"), "25P02");
            connection.rollback();
        }
        assertThat(statistics())
                .extracting(Statistics::successes, Statistics::failures)
                .containsExactly(1L, 0L);
    }

    @Test
    void aSessionThatTheServerEndsIsAFailure() {
        assertFails(() -> query("select 1 from pg_terminate_backend(pg_backend_pid()), pg_sleep(10)"), "57P01");

        assertThat(statistics().failures()).isOne();
    }

    @Test
    void anOpenCircuitRejectsStatementsButNoCommitOrRollbackAndCostsNoConnection() throws SQLException {
        int process = serverProcess();
        try (Connection connection = orders.getConnection()) {
            connection.setAutoCommit(false);
            execute(connection, "insert into orders values (1)");
            kit.trip(ENDPOINT);

            assertRejected(() -> execute(connection, "insert into orders values (2)"));
            connection.commit();
            connection.rollback();
            execute(connection, "COMMIT;");
            execute(connection, "rollback");
        }
        assertThat(Database.orders()).isOne();
        assertThat(serverProcess()).isEqualTo(process);
    }

    @Test
    void aRejectedBatchIsNotSentWithTheNext() throws SQLException {
        try (Connection connection = orders.getConnection();
                PreparedStatement insert = connection.prepareStatement("insert into orders values (?)")) {
            kit.trip(ENDPOINT);
            insert.setInt(1, 1);
            insert.addBatch();
            assertRejected(insert::executeBatch);

            kit.advance(COOL_DOWN);
            insert.setInt(1, 2);
            insert.addBatch();
            insert.executeBatch();
        }
        assertThat(Database.orders()).isOne();
    }

    @Test
    void aBatchThatADrillFailsIsNotSentWithTheNext() throws SQLException {
        try (Connection connection = orders.getConnection();
                PreparedStatement insert = connection.prepareStatement("insert into orders values (?)")) {
            Registration drill = kit.injectFailure(ENDPOINT);
            insert.setInt(1, 1);
            insert.addBatch();
            assertThatThrownBy(insert::executeBatch).hasCauseInstanceOf(InjectedFailureException.class);

            drill.close();
            insert.setInt(1, 2);
            insert.addBatch();
            insert.executeBatch();
        }
        assertThat(Database.orders()).isOne();
    }

    private static void assertFails(ThrowingCallable call, String state) {
        assertThatThrownBy(call).hasFieldOrPropertyWithValue("SQLState", state);
    }

    private static void assertRejected(ThrowingCallable call) {
        assertThatThrownBy(call)
                .isInstanceOf(SQLTransientConnectionException.class)
                .hasCauseInstanceOf(CircuitOpenException.class);
    }
}
