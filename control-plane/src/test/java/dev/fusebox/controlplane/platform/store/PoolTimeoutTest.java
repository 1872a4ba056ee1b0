package dev.fusebox.controlplane.platform.store;

import static dev.fusebox.controlplane.Api.admin;
import static dev.fusebox.controlplane.Api.assertProblem;
import static dev.fusebox.controlplane.Api.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.InstanceOfAssertFactories.INTEGER;

import io.agroal.api.AgroalDataSource;
import io.agroal.api.configuration.AgroalConnectionPoolConfiguration;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class PoolTimeoutTest {
    private static final int THREADS = 16;
    private static final int TRIES_EACH = 1000;

    private final Queue<Connection> held = new ConcurrentLinkedQueue<>();
    private final ExecutorService threads = Executors.newFixedThreadPool(THREADS);
    private AgroalConnectionPoolConfiguration settings;
    private Duration usualTimeout;

    @Inject
    AgroalDataSource pool;

    @BeforeEach
    void takeEveryConnection() {
        settings = pool.getConfiguration().connectionPoolConfiguration();
        usualTimeout = settings.acquisitionTimeout();
        eventually(() -> {
            while (held.size() < settings.maxSize()) {
                assertThatNoException().isThrownBy(() -> held.add(pool.getConnection()));
            }
        });
    }

    @AfterEach
    void giveThemBack() throws SQLException {
        threads.shutdownNow();
        settings.setAcquisitionTimeout(usualTimeout);
        for (Connection connection : held) {
            connection.close();
        }
        pool.flush(AgroalDataSource.FlushMode.IDLE);
    }

    @Test
    void aRequestThatGetsNoConnectionIsToldToTryAgain() {
        // For a few seconds after another test's outage, the answer names that.
        eventually(() -> assertProblem(admin().get("/policies"), 503, null, "database connections are in use"));
    }

    @Test
    void whenManyThreadsWaitAndNoConnectionComesBackEveryWaitEnds() throws InterruptedException {
        settings.setAcquisitionTimeout(Duration.ofNanos(100_000));
        Callable<Integer> countTimeouts = () -> {
            int timeouts = 0;
            for (int i = 0; i < TRIES_EACH; i++) {
                try {
                    held.add(pool.getConnection());
                } catch (SQLException expected) {
                    timeouts++;
                }
            }
            return timeouts;
        };

        List<Future<Integer>> results =
                threads.invokeAll(Collections.nCopies(THREADS, countTimeouts), 60, TimeUnit.SECONDS);

        assertThat(results)
                .allSatisfy(result -> assertThat(result)
                        .isNotCancelled()
                        .succeedsWithin(Duration.ZERO, INTEGER)
                        .isPositive());
    }
}
