package dev.fusebox.controlplane.platform.store;

import static dev.fusebox.controlplane.Api.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import jakarta.persistence.PersistenceException;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;

@QuarkusTest
class OutageCausesTest {
    record Backend(int pid) {}

    private final Outages outages = new Outages();

    @Inject
    Sql sql;

    @Test
    void aConnectionThatIsLostJustBeforeTheCommitIsOne() {
        Throwable failure = failureOf(() -> {
            int pid = ownBackend();
            QuarkusTransaction.suspendingExisting()
                    .run(() -> sql.query(Object.class, "select pg_terminate_backend(?)", pid));
            awaitEndOf(pid);
        });

        assertThat(outages.describe(failure)).isPresent();
    }

    @Test
    void aTransactionThatPostgresTookForAbandonedIsOne() {
        Throwable failure = failureOf(() -> {
            int pid = ownBackend();
            sql.update("set local idle_in_transaction_session_timeout = '1ms'");
            awaitEndOf(pid);
            ownBackend();
        });

        assertThat(outages.describe(failure)).isPresent();
    }

    @Test
    void aStatementThatIsWrongIsNone() {
        assertThat(outages.describe(failureOf(() -> sql.query(Object.class, "select 1 / 0"))))
                .isEmpty();
    }

    @Test
    void aWriteToAReadOnlyDatabaseIsOne() {
        Throwable failure = failureOf(() -> {
            sql.update("set transaction read only");
            sql.update("delete from news");
        });

        assertThat(outages.describe(failure)).isPresent();
    }

    @Test
    void aMissingTableOrAFailureWithNoStateIsOneOnlyIfTheWatchHasFailedToo() {
        List<Throwable> failures = List.of(
                failureOf(() -> sql.update("delete from nowhere")),
                new PersistenceException(new SQLException("No state")));

        assertThat(failures)
                .allSatisfy(failure -> assertThat(outages.describe(failure)).isEmpty());
        outages.seen();
        assertThat(failures)
                .allSatisfy(failure -> assertThat(outages.describe(failure)).isPresent());
    }

    @Test
    void aCommitThatBreaksAConstraintIsNone() {
        Throwable failure = failureOf(() -> {
            sql.update("create temporary table once (number int unique initially deferred)");
            sql.update("insert into once values (1), (1)");
        });

        assertThat(outages.describe(failure)).isEmpty();
    }

    private static Throwable failureOf(Runnable transaction) {
        Throwable failure =
                catchThrowable(() -> QuarkusTransaction.requiringNew().run(transaction));
        assertThat(failure).isInstanceOf(RuntimeException.class);
        return failure;
    }

    private int ownBackend() {
        return sql.query(Backend.class, "select pg_backend_pid() as pid").get(0).pid();
    }

    private void awaitEndOf(int pid) {
        QuarkusTransaction.suspendingExisting()
                .run(() -> eventually(() -> assertThat(
                                sql.query(Backend.class, "select pid from pg_stat_activity where pid = ?", pid))
                        .isEmpty()));
    }

    @Test
    void anAttemptToConnectThatThePoolInterruptedIsOneAndIsPutInWords() {
        assertThat(outages.describe(new IllegalStateException(new InterruptedException())))
                .contains("No connection could be made in time.");
    }

    @Test
    void aWaitForAConnectionThatRunsOutIsAnOutageAlsoOnceTheWatchHasRecovered() {
        SQLException waited =
                new SQLException("Acquisition timeout while waiting for new connection", new TimeoutException());

        assertThat(new Outages().describe(new PersistenceException(waited))).isPresent();
    }
}
