package dev.fusebox.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.zaxxer.hikari.HikariDataSource;
import dev.fusebox.BreakerPolicy;
import dev.fusebox.CallTimeoutException;
import dev.fusebox.CircuitOpenException;
import dev.fusebox.Fusebox;
import dev.fusebox.Guarded;
import dev.fusebox.Policy;
import dev.fusebox.Registration;
import dev.fusebox.RetryPolicy;
import dev.fusebox.Statistics;
import dev.fusebox.TimeoutPolicy;
import dev.fusebox.jdbc.FuseboxJdbc;
import dev.fusebox.testing.FuseboxExtension;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.springframework.beans.BeanWrapperImpl;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.jdbc.metadata.DataSourcePoolMetadataProvider;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.dao.QueryTimeoutException;
import org.springframework.jdbc.CannotGetJdbcConnectionException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.LazyConnectionDataSourceProxy;
import org.springframework.jdbc.datasource.lookup.AbstractRoutingDataSource;
import org.springframework.jdbc.datasource.lookup.IsolationLevelDataSourceRouter;
import org.springframework.transaction.UnexpectedRollbackException;
import org.springframework.transaction.support.TransactionTemplate;

/** An application with Spring Boot's own HikariCP, Flyway and health check, on Postgres. */
@Timeout(180)
class JdbcTest {
    private static final String ENDPOINT = "jdbc/default";
    private static final String OUT_OF_MEMORY = "do $$ begin raise exception using errcode = '53200'; end $$";

    static class Extras {
        @Guarded(value = "extras", fallback = "skip")
        public void optional(Runnable work) {
            work.run();
        }

        void skip(Runnable work) {}
    }

    @EnableAutoConfiguration
    @Import(Extras.class)
    static class Application {
        @Bean(destroyMethod = "")
        Fusebox fusebox() {
            return kit.fusebox();
        }

        @Bean(defaultCandidate = false)
        DataSource archive() {
            return postgres.getPostgresDatabase();
        }
    }

    static class SeveralSources {
        @Bean
        HikariDataSource reports() {
            HikariDataSource pool = new HikariDataSource();
            pool.setDataSource(postgres.getPostgresDatabase());
            pool.setMaximumPoolSize(1);
            return pool;
        }

        @Bean
        DataSource lazy(HikariDataSource reports) {
            return new LazyConnectionDataSourceProxy(reports);
        }

        @Bean
        DataSource router(HikariDataSource reports) {
            AbstractRoutingDataSource router = new IsolationLevelDataSourceRouter();
            router.setTargetDataSources(Map.of(Connection.TRANSACTION_SERIALIZABLE, reports));
            router.setDefaultTargetDataSource(reports);
            return router;
        }

        @Bean
        DataSource byHand(Fusebox fusebox) {
            return FuseboxJdbc.of(fusebox, "audit").wrap(postgres.getPostgresDatabase());
        }
    }

    @RegisterExtension
    static final FuseboxExtension kit = FuseboxExtension.create();

    private static EmbeddedPostgres postgres;
    private static ConfigurableApplicationContext context;

    private final JdbcTemplate jdbc = context.getBean(JdbcTemplate.class);
    private final TransactionTemplate transaction = context.getBean(TransactionTemplate.class);
    private final Statistics before = statistics();

    /** With the circuit open, so that a migration through the guard would stop the start. */
    @BeforeAll
    static void start() throws IOException {
        postgres = EmbeddedPostgres.builder()
                .setPGStartupWait(Duration.ofMinutes(2))
                .start();
        try (Registration open = kit.forceOpen(ENDPOINT)) {
            context = new SpringApplicationBuilder(Application.class)
                    .web(WebApplicationType.NONE)
                    .properties(
                            "fusebox.jdbc.enabled=true",
                            "spring.datasource.url=" + postgres.getJdbcUrl("postgres", "postgres"),
                            "spring.datasource.hikari.maximum-pool-size=3",
                            "spring.flyway.locations=classpath:jdbc-migrations",
                            "spring.cloud.gateway.server.webflux.enabled=false")
                    .run("--spring.autoconfigure.exclude=");
        }
    }

    @AfterAll
    static void stop() throws IOException {
        HikariDataSource pool = context.getBean(HikariDataSource.class);
        context.close();
        postgres.close();
        assertThat(pool.isClosed()).isTrue();
    }

    @Test
    void aDuplicateKeyRollsItsTransactionBackAndIsNoFailure() {
        assertThatThrownBy(() -> transaction.executeWithoutResult(status -> {
                    jdbc.update("insert into orders values (1)");
                    jdbc.update("insert into orders values (1)");
                }))
                .isInstanceOf(DuplicateKeyException.class);

        assertThat(jdbc.queryForList("select id from orders")).isEmpty();
        assertThat(statistics())
                .extracting(Statistics::successes, Statistics::failures)
                .containsExactly(before.successes() + 3, before.failures());
    }

    @Test
    void aTimeoutArrivesAsSpringsOwn() {
        kit.setPolicies(Policy.builder("all", "*")
                .timeout(TimeoutPolicy.builder()
                        .perAttempt(Duration.ofSeconds(1))
                        .build())
                .build());
        CompletableFuture<Void> call = CompletableFuture.runAsync(() -> jdbc.execute("select pg_sleep(600)"));
        await().atMost(Duration.ofSeconds(30)).until(() -> asleep() == 1);
        kit.advance(Duration.ofSeconds(1));

        assertThatThrownBy(call::join)
                .cause()
                .isInstanceOf(QueryTimeoutException.class)
                .cause()
                .hasCauseInstanceOf(CallTimeoutException.class);
        assertThat(asleep()).isZero();
    }

    @Test
    void aMarkedStatementIsRetriedOnlyOutsideATransaction() {
        kit.setPolicies(
                Policy.builder("all", "*").retry(RetryPolicy.builder().build()).build());
        String marked = FuseboxJdbc.IDEMPOTENT + OUT_OF_MEMORY;

        assertThatThrownBy(() -> transaction.executeWithoutResult(status -> jdbc.execute(marked)))
                .hasCauseInstanceOf(SQLException.class);
        assertThat(statistics().retries()).isEqualTo(before.retries());

        assertThatThrownBy(() -> jdbc.execute(marked)).hasCauseInstanceOf(SQLException.class);
        assertThat(statistics().retries()).isEqualTo(before.retries() + 2);
    }

    @Test
    void aFallbackDoesNotHideATransactionWhoseFailureOpenedTheCircuit() {
        kit.setPolicies(Policy.builder("database", ENDPOINT)
                .breaker(BreakerPolicy.builder().windowCalls(1).build())
                .build());

        assertThatThrownBy(() -> transaction.executeWithoutResult(
                        status -> context.getBean(Extras.class).optional(() -> jdbc.execute(OUT_OF_MEMORY))))
                .isInstanceOf(UnexpectedRollbackException.class);
    }

    @Test
    void anOpenCircuitRejectsCallsAndLeavesTheHealthCheckUp() {
        kit.forceOpen(ENDPOINT);

        assertThatThrownBy(() -> jdbc.execute("select 1"))
                .isInstanceOf(CannotGetJdbcConnectionException.class)
                .hasRootCauseInstanceOf(CircuitOpenException.class);
        kit.forceOpen("jdbc/archive");
        assertThat((Iterable<?>) context.getBean("dbHealthContributor"))
                .hasSize(2)
                .allSatisfy(entry -> assertThat(health(entry)).startsWith("UP"));
    }

    @Test
    void thePoolKeepsItsSettingsAndItsGauges() throws SQLException {
        HikariDataSource pool = context.getBean(HikariDataSource.class);
        DataSourcePoolMetadataProvider gauges = context.getBean(DataSourcePoolMetadataProvider.class);

        try (Connection connection = pool.getConnection()) {
            assertThat(gauges.getDataSourcePoolMetadata(pool).getActive()).isOne();
            assertThat(gauges.getDataSourcePoolMetadata(pool).getMax()).isEqualTo(3);
        }
    }

    @Test
    void eachPoolIsGuardedOnceUnderItsOwnName() {
        severalSources().withPropertyValues("fusebox.jdbc.enabled=true").run(application -> {
            assertThat(useAll(application)).isEqualTo(List.of("jdbc/audit: 1", "jdbc/reports: 3"));
        });
    }

    @Test
    void nothingIsWrappedWithoutTheSetting() {
        severalSources().run(application -> assertThat(useAll(application)).containsExactly("jdbc/audit: 1"));
    }

    private static ApplicationContextRunner severalSources() {
        return new ApplicationContextRunner()
                .withConfiguration(AutoConfigurations.of(FuseboxAutoConfiguration.class))
                .withPropertyValues("fusebox.service=shop", "fusebox.url=")
                .withUserConfiguration(SeveralSources.class);
    }

    /** Returns the successes of each endpoint. */
    private static List<String> useAll(ApplicationContext application) {
        application
                .getBeansOfType(DataSource.class)
                .values()
                .forEach(source -> new JdbcTemplate(source).execute("select 1"));
        return application.getBean(Fusebox.class).statistics().stream()
                .map(counts -> counts.endpoint() + ": " + counts.successes())
                .sorted()
                .toList();
    }

    /** The health types are in other packages in each major version. */
    private static String health(Object entry) throws ReflectiveOperationException {
        Object indicator = new BeanWrapperImpl(entry).getPropertyValue("contributor");
        return indicator.getClass().getMethod("health").invoke(indicator).toString();
    }

    private static Integer asleep() {
        return new JdbcTemplate(postgres.getPostgresDatabase())
                .queryForObject("select count(*) from pg_stat_activity where wait_event = 'PgSleep'", Integer.class);
    }

    private static Statistics statistics() {
        return kit.fusebox().guard(ENDPOINT).statistics();
    }
}
