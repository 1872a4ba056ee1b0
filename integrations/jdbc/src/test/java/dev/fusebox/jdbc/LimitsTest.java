package dev.fusebox.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fusebox.BulkheadFullException;
import dev.fusebox.BulkheadPolicy;
import dev.fusebox.RateLimitPolicy;
import dev.fusebox.RateLimitedException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class LimitsTest extends PoolFixture {
    @Test
    void aSlowStatementAndAWaitingCallerFillTheBulkhead() throws Exception {
        policy(all -> all.bulkhead(BulkheadPolicy.builder(2).build()));
        Database.execute("select pg_advisory_lock(1)");
        Future<Integer> slow = inBackground(() -> query("select 1 from pg_advisory_xact_lock(1)"));
        until(() -> Database.blocked() == 1);
        Future<Integer> waiting = waitingForAConnection();

        assertRejectedBy(BulkheadFullException.class);

        Database.execute("select pg_advisory_unlock(1)");
        assertThat(slow.get() + waiting.get()).isEqualTo(2);
        assertThat(statistics().running()).isZero();
    }

    @Test
    void aTransactionFinishesWhileThoseWhoWaitForItsConnectionHoldEveryPermit() throws Exception {
        policy(all -> all.bulkhead(BulkheadPolicy.builder(1).build()));
        Future<Integer> waiting;
        try (Connection connection = orders.getConnection()) {
            connection.setAutoCommit(false);
            waiting = waitingForAConnection();
            assertRejectedBy(BulkheadFullException.class);

            execute(connection, "insert into orders values (1)");
            connection.commit();
        }
        assertThat(waiting.get()).isOne();
        assertThat(Database.orders()).isOne();
    }

    @Test
    void aRateLimitCountsConnectionsAndNotTheirStatements() throws SQLException {
        policy(all -> all.rateLimit(RateLimitPolicy.builder(1).build()));
        try (Connection connection = orders.getConnection()) {
            execute(connection, "select 1");
            execute(connection, "select 2");
        }

        assertRejectedBy(RateLimitedException.class);
    }

    private void assertRejectedBy(Class<? extends Throwable> cause) {
        assertThatThrownBy(orders::getConnection)
                .isInstanceOf(SQLTransientConnectionException.class)
                .hasCauseInstanceOf(cause);
    }
}
