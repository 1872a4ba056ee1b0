package dev.fusebox.quarkus.deployment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.fusebox.BulkheadFullException;
import dev.fusebox.BulkheadPolicy;
import dev.fusebox.CallTimeoutException;
import dev.fusebox.CircuitOpenException;
import dev.fusebox.Fusebox;
import dev.fusebox.Permit;
import dev.fusebox.Policy;
import dev.fusebox.Registration;
import dev.fusebox.RetryPolicy;
import dev.fusebox.Statistics;
import dev.fusebox.TimeoutPolicy;
import dev.fusebox.jdbc.FuseboxJdbc;
import dev.fusebox.spi.GuardedMethod;
import dev.fusebox.testing.FuseboxExtension;
import io.agroal.api.AgroalDataSource;
import io.quarkus.agroal.DataSource;
import io.quarkus.builder.Version;
import io.quarkus.maven.dependency.Dependency;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.runtime.StartupEvent;
import io.quarkus.test.QuarkusUnitTest;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Disposes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.Id;
import jakarta.transaction.UserTransaction;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.jboss.shrinkwrap.api.asset.StringAsset;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Two of Quarkus's datasources on Postgres, with Flyway, Hibernate and JTA. */
class JdbcTest {
    private static final String ENDPOINT = "jdbc/default";
    private static final String URL = "test.database.url";
    private static EmbeddedPostgres postgres;

    @RegisterExtension
    static final QuarkusUnitTest APPLICATION = new QuarkusUnitTest()
            .withApplicationRoot(jar -> jar.addClasses(OwnAgent.class, Purchase.class)
                    .addAsResource(
                            new StringAsset("create table purchase (id int primary key)"),
                            "db/migration/V1__purchase.sql"))
            .setForcedDependencies(List.of(
                    Dependency.of("io.quarkus", "quarkus-flyway", Version.getVersion()),
                    Dependency.of("io.quarkus", "quarkus-hibernate-orm", Version.getVersion())))
            .withConfiguration("""
                    fusebox.jdbc.enabled=true
                    quarkus.flyway.migrate-at-start=true
                    quarkus.datasource.db-kind=postgresql
                    quarkus.datasource.jdbc.url=${test.database.url}
                    quarkus.datasource.jdbc.metrics.enabled=true
                    quarkus.datasource.reports.db-kind=postgresql
                    quarkus.datasource.reports.jdbc.url=${test.database.url}
                    """)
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

    /** The circuit is open until the application has started, so that a migration through the guard would stop the start. */
    @Singleton
    static class OwnAgent {
        final FuseboxExtension kit = FuseboxExtension.create();
        private final Registration open = kit.forceOpen(ENDPOINT);

        @Produces
        @Singleton
        Fusebox agent() {
            return kit.fusebox();
        }

        void started(@Observes StartupEvent event) {
            open.close();
        }

        void close(@Disposes Fusebox agent) {
            agent.close();
        }
    }

    @Entity(name = "purchase")
    public static class Purchase {
        @Id
        int id;
    }

    @Inject
    OwnAgent own;

    @Inject
    AgroalDataSource database;

    @Inject
    @DataSource("reports")
    AgroalDataSource reports;

    @Inject
    EntityManager entities;

    @Inject
    UserTransaction transaction;

    @AfterEach
    void reset() throws SQLException {
        own.kit.afterEach(null);
        query(reports, "with gone as (delete from purchase) select 1");
    }

    @Test
    void hibernatesDuplicateKeyIsNoFailure() throws SQLException {
        Statistics before = statistics();
        Runnable purchase = () -> QuarkusTransaction.requiringNew().run(() -> entities.persist(new Purchase()));

        purchase.run();
        assertThatThrownBy(purchase::run).hasStackTraceContaining("duplicate key");

        assertThat(query(reports, "select count(*) from purchase")).isOne();
        assertThat(statistics())
                .extracting(Statistics::successes, Statistics::failures)
                .containsExactly(before.successes() + 2, before.failures());
    }

    @Test
    void aTransactionGetsItsConnectionAgainPastAFullBulkheadAndRollsItBack() throws Exception {
        own.kit.setPolicies(Policy.builder("database", ENDPOINT)
                .bulkhead(BulkheadPolicy.builder(1).build())
                .build());

        transaction.begin();
        try {
            query(database, "insert into purchase values (1) returning id");
            try (Permit only = own.kit.fusebox().guard(ENDPOINT).acquire()) {
                assertThatThrownBy(() -> QuarkusTransaction.requiringNew().call(database::getConnection))
                        .hasRootCauseInstanceOf(BulkheadFullException.class);
                assertThat(query(database, "select count(*) from purchase")).isOne();
            }
        } finally {
            transaction.rollback();
        }
        assertThat(query(database, "select count(*) from purchase")).isZero();
    }

    @Test
    void nothingIsRetriedInATransaction() {
        own.kit.setPolicies(Policy.builder("database", ENDPOINT)
                .retry(RetryPolicy.builder().build())
                .build());
        String marked = FuseboxJdbc.IDEMPOTENT + "do $$ begin raise exception using errcode = '53200'; end $$";
        long before = statistics().retries();

        assertThatThrownBy(() -> QuarkusTransaction.requiringNew().call(() -> query(database, marked)))
                .hasCauseInstanceOf(SQLException.class);
        assertThat(statistics().retries()).isEqualTo(before);

        assertThatThrownBy(() -> query(database, marked)).isInstanceOf(SQLException.class);
        assertThat(statistics().retries()).isEqualTo(before + 2);
    }

    @Test
    void aTimeoutCancelsTheStatementOfATransaction() throws SQLException {
        own.kit.setPolicies(Policy.builder("database", ENDPOINT)
                .timeout(TimeoutPolicy.builder()
                        .perAttempt(Duration.ofSeconds(1))
                        .build())
                .build());
        String asleep = "select count(*) from pg_stat_activity where wait_event = 'PgSleep'";
        long destroyed = database.getMetrics().destroyCount();
        FutureTask<Integer> call = new FutureTask<>(
                () -> QuarkusTransaction.requiringNew().call(() -> query(database, "select 1 from pg_sleep(50)")));
        new Thread(call).start();
        await().atMost(Duration.ofSeconds(30)).until(() -> query(reports, asleep) == 1);
        own.kit.advance(Duration.ofSeconds(1));

        assertThatThrownBy(call::get)
                .cause()
                .cause()
                .isInstanceOf(SQLTimeoutException.class)
                .hasCauseInstanceOf(CallTimeoutException.class);
        assertThat(query(reports, asleep)).isZero();
        assertThat(database.getMetrics().destroyCount()).isEqualTo(destroyed);
    }

    @Test
    void anOpenCircuitLeavesTheHealthCheckTheMetricsAndOtherDatasourcesAlone() throws SQLException {
        own.kit.forceOpen("jdbc/reports");

        assertThatThrownBy(reports::getConnection).hasCauseInstanceOf(CircuitOpenException.class);
        assertThatThrownBy(reports::getReadOnlyConnection).hasCauseInstanceOf(CircuitOpenException.class);
        assertThat(reports.isHealthy(false)).isTrue();
        try (Connection connection = database.getConnection()) {
            assertThat(database.getMetrics().activeCount()).isOne();
        }
    }

    private Statistics statistics() {
        return own.kit.fusebox().guard(ENDPOINT).statistics();
    }

    private static int query(AgroalDataSource source, String sql) throws SQLException {
        try (Connection connection = source.getConnection();
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            rows.next();
            return rows.getInt(1);
        }
    }
}
