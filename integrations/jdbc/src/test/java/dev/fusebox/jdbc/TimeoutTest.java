package dev.fusebox.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fusebox.CallTimeoutException;
import dev.fusebox.RetryPolicy;
import dev.fusebox.Statistics;
import dev.fusebox.TimeoutPolicy;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TimeoutTest extends PoolFixture {
    private static final Duration TIMEOUT = Duration.ofSeconds(1);

    private int firstProcess;

    @BeforeEach
    void aTimeoutAndAHang() throws SQLException {
        policy(all -> all.timeout(TimeoutPolicy.builder().perAttempt(TIMEOUT).build()));
        Database.script(Database.HANG);
        firstProcess = serverProcess();
    }

    @Test
    void aStatementIsCancelledOnTheServerAndItsConnectionIsKept() throws SQLException {
        Future<Integer> call = inBackground(() -> query(SCRIPTED));
        timeOutOnceBlocked();

        assertTimedOut(call);
        assertThat(Database.blocked()).isZero();
        assertThat(serverProcess()).isEqualTo(firstProcess);
        assertThat(statistics())
                .extracting(Statistics::timeouts, Statistics::failures)
                .containsExactly(1L, 1L);
    }

    @Test
    void aDriverThatIsNotKnownAsPostgresIsCancelledThroughItsStatement() throws SQLException {
        try (Connection real = pool.getConnection()) {
            Connection unknown = (Connection) Proxy.newProxyInstance(
                    getClass().getClassLoader(),
                    new Class<?>[] {Connection.class},
                    (proxy, method, arguments) ->
                            method.getName().equals("isWrapperFor") ? false : method.invoke(real, arguments));
            Connection guarded = FuseboxJdbc.of(kit.fusebox(), "orders").wrapConnection(unknown);
            Future<Integer> call = inBackground(() -> Database.query(guarded, SCRIPTED));
            timeOutOnceBlocked();

            assertTimedOut(call);
        }
        assertThat(serverProcess()).isEqualTo(firstProcess);
    }

    @Test
    void aTransactionCanRollBackAfterATimeout() throws SQLException {
        try (Connection connection = orders.getConnection()) {
            connection.setAutoCommit(false);
            execute(connection, "insert into orders values (1)");
            Future<Integer> call = inBackground(() -> Database.query(connection, SCRIPTED));
            timeOutOnceBlocked();
            assertTimedOut(call);

            connection.rollback();
            assertThat(Database.query(connection, "select count(*) from orders"))
                    .isZero();
        }
    }

    @Test
    void aCancelThatMissesIsSentAgain() throws SQLException {
        Future<Integer> call = inBackground(() -> query("""
                do $$ begin perform pg_sleep(600); exception when query_canceled then perform pg_sleep(600); end $$"""));
        timeOutOnceBlocked();

        assertTimedOut(call);
        assertThat(serverProcess()).isEqualTo(firstProcess);
    }

    @Test
    void theWaitForAConnectionTimesOutAndLosesNone() throws SQLException {
        try (Connection only = orders.getConnection()) {
            Future<Integer> call = waitingForAConnection();
            kit.advance(TIMEOUT);

            assertTimedOut(call);
        }
        assertThat(serverProcess()).isEqualTo(firstProcess);
        assertThat(statistics().failures()).isOne();
    }

    @Test
    void aTransactionMayLastLongerThanTheTimeout() throws SQLException {
        try (Connection connection = orders.getConnection()) {
            connection.setAutoCommit(false);
            kit.advance(TIMEOUT.multipliedBy(10));
            execute(connection, "insert into orders values (1)");
            connection.commit();
        }
        assertThat(statistics().timeouts()).isZero();
        assertThat(Database.orders()).isOne();
    }

    @Test
    void aLateCancelHoldsUpItsOwnStatementAndMissesTheNext() throws Exception {
        try (Connection connection = orders.getConnection()) {
            Future<Integer> call = succeedAheadOfTheCancel(connection);
            assertThatThrownBy(() -> call.get(100, TimeUnit.MILLISECONDS)).isInstanceOf(TimeoutException.class);

            network.release();
            assertThat(call.get()).isOne();
            assertThat(Database.query(connection, "select 2 from pg_sleep(0.3)"))
                    .isEqualTo(2);
        }
    }

    @Test
    void aConnectionWhoseCancelNeverArrivesIsNotUsedAgain() throws Exception {
        try (Connection connection = orders.getConnection()) {
            assertThat(succeedAheadOfTheCancel(connection).get()).isOne();
        }
        network.release();

        assertThat(serverProcess()).isNotEqualTo(firstProcess);
    }

    @Test
    void aServerThatCannotBeReachedFreesTheCallerAndLosesItsConnection() throws SQLException {
        policy(all -> all.timeout(TimeoutPolicy.builder().perAttempt(TIMEOUT).build())
                .retry(RetryPolicy.builder().build()));
        network.holdNewConnections();
        Future<Integer> call = inBackground(() -> query(FuseboxJdbc.IDEMPOTENT + SCRIPTED));
        timeOutOnceBlocked();

        assertTimedOut(call);
        assertThat(statistics().retries()).isZero();
        network.release();
        assertThat(serverProcess()).isNotEqualTo(firstProcess);
    }

    @Test
    void aCallersOwnCancelCountsAsNothing() throws SQLException {
        try (Connection connection = orders.getConnection();
                Statement statement = connection.createStatement()) {
            Future<Boolean> call = inBackground(() -> statement.execute(SCRIPTED));
            until(() -> Database.blocked() == 1);
            statement.cancel();

            assertThatThrownBy(call::get).cause().hasFieldOrPropertyWithValue("SQLState", "57014");
            assertThat(statistics())
                    .extracting(Statistics::successes, Statistics::failures)
                    .containsExactly(0L, 0L);
            assertThat(statement.execute("select 1")).isTrue();
        }
    }

    @Test
    void anInterruptedCallerGetsAnSqlExceptionAndKeepsItsInterrupt() throws SQLException {
        try (Connection only = orders.getConnection()) {
            Thread.currentThread().interrupt();

            assertThatThrownBy(orders::getConnection).isInstanceOf(SQLException.class);
            assertThat(Thread.interrupted()).isTrue();
        }
        assertThat(statistics().failures()).isZero();
    }

    /** The statement times out while it waits for a lock, and then gets the lock while its cancel is held up. */
    private Future<Integer> succeedAheadOfTheCancel(Connection connection) {
        Database.execute("select pg_advisory_lock(1)");
        network.holdNewConnections();
        Future<Integer> call = inBackground(() -> Database.query(connection, "select 1 from pg_advisory_xact_lock(1)"));
        timeOutOnceBlocked();
        until(() -> network.held() == 1);
        Database.execute("select pg_advisory_unlock(1)");
        until(() -> Database.blocked() == 0);
        return call;
    }

    private void timeOutOnceBlocked() {
        until(() -> Database.blocked() == 1);
        kit.advance(TIMEOUT);
    }

    private static void assertTimedOut(Future<?> call) {
        assertThatThrownBy(call::get)
                .cause()
                .isInstanceOf(SQLTimeoutException.class)
                .hasCauseInstanceOf(CallTimeoutException.class);
    }
}
