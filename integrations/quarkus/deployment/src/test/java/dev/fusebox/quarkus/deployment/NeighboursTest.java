package dev.fusebox.quarkus.deployment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fusebox.CircuitOpenException;
import dev.fusebox.Fusebox;
import dev.fusebox.Guarded;
import dev.fusebox.Policy;
import dev.fusebox.Registration;
import dev.fusebox.spi.GuardedMethod;
import dev.fusebox.spi.PolicySource;
import io.quarkus.cache.CacheResult;
import io.quarkus.test.QuarkusUnitTest;
import io.smallrye.mutiny.Uni;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import jakarta.enterprise.inject.Disposes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import jakarta.transaction.UserTransaction;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.IntFunction;
import javax.sql.DataSource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Quarkus's cache, and its transactions on Postgres, in an application that makes its own agent. */
class NeighboursTest {
    private static final String URL = "quarkus.datasource.jdbc.url";
    private static EmbeddedPostgres postgres;

    @RegisterExtension
    static final QuarkusUnitTest APPLICATION = new QuarkusUnitTest()
            .withApplicationRoot(jar -> jar.addClasses(OwnAgent.class, Catalog.class, Orders.class))
            .overrideRuntimeConfigKey("quarkus.datasource.username", "postgres")
            .setBeforeAllCustomizer(() -> GuardedMethod.unchecked(() -> {
                postgres = EmbeddedPostgres.builder()
                        .setPGStartupWait(Duration.ofMinutes(2))
                        .start();
                return System.setProperty(URL, postgres.getJdbcUrl("postgres", "postgres"));
            }))
            .setAfterAllCustomizer(() -> GuardedMethod.unchecked(() -> {
                postgres.close();
                return System.clearProperty(URL);
            }));

    @Singleton
    static class OwnAgent {
        PolicySource.Controls controls;

        @Produces
        @Singleton
        Fusebox agent() {
            Fusebox agent = Fusebox.builder("own")
                    .policySource(given -> controls = given)
                    .build();
            controls.setPolicies(List.of(Policy.fromMap(Map.of(
                    "name",
                    "all",
                    "endpoint",
                    "*",
                    "retry",
                    Map.of("baseDelay", "1ms", "budgetPercent", "unlimited")))));
            return agent;
        }

        void close(@Disposes Fusebox agent) {
            agent.close();
        }
    }

    @Singleton
    static class Catalog {
        @CacheResult(cacheName = "values")
        @Guarded(value = "value", fallback = "spare")
        String value(int id) {
            return "item " + id;
        }

        String spare(int id, CircuitOpenException cause) {
            return "spare " + id;
        }

        @CacheResult(cacheName = "unis")
        @Guarded(value = "uni", fallback = "spareUni")
        Uni<String> uni(int id) {
            return Uni.createFrom().item("item " + id);
        }

        Uni<String> spareUni(int id) {
            return Uni.createFrom().item("spare " + id);
        }

        @CacheResult(cacheName = "stages")
        @Guarded(value = "stage", fallback = "spareStage")
        CompletionStage<String> stage(int id) {
            return CompletableFuture.completedFuture("item " + id);
        }

        CompletionStage<String> spareStage(int id) {
            return CompletableFuture.completedFuture("spare " + id);
        }
    }

    @Singleton
    static class Orders {
        @Inject
        DataSource database;

        @Guarded(value = "isolated", isolated = true)
        Thread insert() throws SQLException {
            execute("insert into orders values (1)");
            return Thread.currentThread();
        }

        @Guarded(value = "isolated", isolated = true)
        CompletionStage<Integer> insertAsync() throws SQLException {
            return CompletableFuture.completedFuture(execute("insert into orders values (1)"));
        }

        @Guarded(value = "statement", idempotent = true)
        void badStatement() throws SQLException {
            execute("insert into orders values (1 / 0)");
        }

        @Guarded(value = "own", idempotent = true)
        @Transactional(Transactional.TxType.REQUIRES_NEW)
        void badStatementOnItsOwn() throws SQLException {
            execute("insert into orders values (1 / 0)");
        }

        @Guarded(value = "joined", idempotent = true)
        @Transactional
        void joinAndFail() {
            throw new IllegalStateException("Refused");
        }

        int execute(String sql) throws SQLException {
            try (Connection connection = database.getConnection();
                    Statement statement = connection.createStatement()) {
                if (!statement.execute(sql)) {
                    return statement.getUpdateCount();
                }
                ResultSet rows = statement.getResultSet();
                rows.next();
                return rows.getInt(1);
            }
        }
    }

    @Inject
    OwnAgent own;

    @Inject
    Fusebox fusebox;

    @Inject
    Catalog catalog;

    @Inject
    Orders orders;

    @Inject
    UserTransaction transaction;

    @BeforeEach
    void emptyTable() throws SQLException {
        orders.execute("drop table if exists orders; create table orders (id int)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"value", "uni", "stage"})
    void aCacheHitIsNoCallAndAFallbacksValueIsNotCached(String kind) {
        IntFunction<String> item = id -> switch (kind) {
            case "value" -> catalog.value(id);
            case "uni" -> catalog.uni(id).await().indefinitely();
            default -> catalog.stage(id).toCompletableFuture().join();
        };
        assertThat(List.of(item.apply(1), item.apply(1))).containsOnly("item 1");
        assertThat(fusebox.guard(kind).statistics().successes()).isOne();

        Registration open = own.controls.forceOpen(kind);
        assertThat(item.apply(1)).isEqualTo("item 1");
        assertThat(item.apply(2)).isEqualTo("spare 2");
        open.close();

        assertThat(item.apply(2)).isEqualTo("item 2");
    }

    @Test
    void anIsolatedInsertRollsBackWithItsCallersTransaction() throws Exception {
        transaction.begin();
        try {
            orders.insert();
            orders.insertAsync().toCompletableFuture().join();
            assertThat(orders.execute("select count(*) from orders")).isEqualTo(2);
        } finally {
            transaction.rollback();
        }

        assertThat(orders.execute("select count(*) from orders")).isZero();
    }

    @Test
    void withNoTransactionItIsStillIsolated() throws Exception {
        assertThat(orders.insert()).isNotSameAs(Thread.currentThread());
        assertThat(orders.execute("select count(*) from orders")).isOne();
    }

    @Test
    void anAttemptThatSpoilsItsCallersTransactionIsNotRetried() throws Exception {
        transaction.begin();
        try {
            assertThatThrownBy(orders::badStatementOnItsOwn).isInstanceOf(SQLException.class);
            assertThatThrownBy(orders::badStatement).hasMessageContaining("division by zero");
            assertThatThrownBy(orders::joinAndFail).hasMessage("Refused");
        } finally {
            transaction.rollback();
        }

        assertThat(List.of("own", "statement", "joined"))
                .extracting(endpoint -> fusebox.guard(endpoint).statistics().attempts())
                .containsExactly(3L, 1L, 1L);
    }
}
