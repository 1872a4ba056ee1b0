package dev.fusebox.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fusebox.CallTimeoutException;
import dev.fusebox.Guarded;
import dev.fusebox.RetryPolicy;
import dev.fusebox.TimeoutPolicy;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.cache.concurrent.ConcurrentMapCacheManager;
import org.springframework.context.annotation.Configuration;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.UnexpectedRollbackException;
import org.springframework.transaction.annotation.EnableTransactionManagement;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.support.TransactionTemplate;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Guarded calls inside their caller's transaction, on Postgres. */
class TransactionsTest extends GuardedBeans {
    static class Orders {
        @Guarded(value = "e", isolated = true, idempotent = true)
        public void isolated(Runnable work) {
            work.run();
        }

        @Guarded(value = "e", isolated = true)
        public CompletableFuture<Void> stage(Runnable work) {
            work.run();
            return CompletableFuture.completedFuture(null);
        }

        @Guarded(value = "e", isolated = true)
        public Mono<Void> mono(Runnable work) {
            return Mono.fromRunnable(work);
        }

        @Guarded(value = "e", isolated = true)
        public Flux<Void> flux(Runnable work) {
            return Mono.<Void>fromRunnable(work).flux();
        }

        @Guarded(value = "e", idempotent = true)
        @Transactional
        public void joining(Runnable work) {
            work.run();
        }

        @Guarded(value = "e", idempotent = true)
        @Transactional(propagation = Propagation.REQUIRES_NEW)
        public void apart(Runnable work) {
            work.run();
        }

        @Guarded(value = "e", idempotent = true)
        @Transactional
        @Cacheable("orders")
        public String cached(Runnable work) {
            work.run();
            return "done";
        }

        @Guarded(value = "e", fallback = "skip")
        public void optional(Runnable work) {
            work.run();
        }

        void skip(Runnable work) {}
    }

    /** Left to itself, Spring would put transactions outside the cache, since they are enabled first. */
    @Configuration
    @EnableTransactionManagement
    @EnableCaching
    static class Application {}

    private static EmbeddedPostgres postgres;

    private final DataSource database = postgres.getPostgresDatabase();
    private final JdbcTemplate jdbc = new JdbcTemplate(database);
    private final PlatformTransactionManager manager = new DataSourceTransactionManager(database);
    private final TransactionTemplate transaction = new TransactionTemplate(manager);
    private final AtomicInteger attempts = new AtomicInteger();
    private Orders orders;

    @BeforeAll
    @Timeout(180)
    static void startPostgres() throws IOException {
        postgres = EmbeddedPostgres.builder()
                .setPGStartupWait(Duration.ofMinutes(2))
                .start();
        new JdbcTemplate(postgres.getPostgresDatabase()).execute("create table orders (attempt int)");
    }

    @AfterAll
    static void stopPostgres() throws IOException {
        postgres.close();
    }

    @BeforeEach
    void start() {
        jdbc.execute("delete from orders");
        context.registerBean(PlatformTransactionManager.class, () -> manager);
        context.registerBean(ConcurrentMapCacheManager.class, () -> new ConcurrentMapCacheManager());
        start(Application.class, Orders.class);
        orders = context.getBean(Orders.class);
        policy(all -> all.retry(RetryPolicy.builder().build())
                .timeout(TimeoutPolicy.builder()
                        .perAttempt(Duration.ofSeconds(1))
                        .build()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"value", "stage", "mono", "flux", "guard", "cloud"})
    void anIsolatedInsertIsRolledBackWithItsCaller(String way) {
        transaction.executeWithoutResult(status -> {
            switch (way) {
                case "value" -> orders.isolated(this::insert);
                case "stage" -> orders.stage(this::insert).join();
                case "mono" -> orders.mono(this::insert).block();
                case "flux" -> orders.flux(this::insert).blockLast();
                case "guard" -> kit.fusebox().guard("e").isolated().call(this::insert);
                default ->
                    context.getBean(FuseboxCircuitBreakerFactory.class)
                            .create("e")
                            .run(this::insert);
            }
            assertThat(rows()).containsExactly(1);
            status.setRollbackOnly();
        });

        assertThat(rows()).isEmpty();
    }

    @Test
    void withNoTransactionItIsIsolated() {
        Thread caller = Thread.currentThread();

        orders.isolated(() -> assertThat(Thread.currentThread()).isNotSameAs(caller));
    }

    @Test
    void aStatementThatAbortedTheTransactionIsNotRetried() {
        assertThatThrownBy(() -> transaction.executeWithoutResult(status -> orders.isolated(this::insertAndFailOnce)))
                .hasStackTraceContaining("division by zero");
        assertThat(statistics().attempts()).isOne();
    }

    @Test
    void norIsATimeoutThatLeftItOnlyToRollBack() {
        Runnable hanging = () -> {
            insert();
            kit.advance(Duration.ofSeconds(1));
            throw new IllegalStateException("interrupted");
        };

        assertThatThrownBy(() -> transaction.executeWithoutResult(status -> orders.joining(hanging)))
                .isInstanceOf(CallTimeoutException.class);
        assertThat(attempts).hasValue(1);
        assertThat(rows()).isEmpty();
    }

    @Test
    void aFailureThatLeftItSoundIsRetriedInsideIt() {
        transaction.executeWithoutResult(status -> {
            orders.isolated(() -> {
                if (attempts.compareAndSet(0, 1)) {
                    throw new IllegalStateException("A remote call failed");
                }
                insert();
            });
            assertThat(rows()).containsExactly(2);
            status.setRollbackOnly();
        });

        assertThat(rows()).isEmpty();
    }

    @Test
    void aFallbackDoesNotHideThatTheCallersWorkWasLost() {
        assertThatThrownBy(() -> transaction.executeWithoutResult(status -> {
                    insert();
                    orders.optional(() -> jdbc.execute("select 1 / 0"));
                }))
                .isInstanceOf(UnexpectedRollbackException.class);
    }

    @Test
    void aFallbackForAnotherDatabaseLetsTheCallerCommit() {
        JdbcTemplate other = new JdbcTemplate(postgres.getPostgresDatabase());

        transaction.executeWithoutResult(status -> {
            insert();
            orders.optional(() -> other.execute("select 1 / 0"));
        });

        assertThat(rows()).containsExactly(1);
    }

    @Test
    void aMethodWithATransactionOfItsOwnIsRetried() {
        transaction.executeWithoutResult(status -> orders.apart(this::insertAndFailOnce));

        assertThat(rows()).containsExactly(2);
    }

    @Test
    void eachAttemptOfACachedMethodHasItsOwnToo() {
        assertThat(orders.cached(this::insertAndFailOnce)).isEqualTo("done");
        assertThat(rows()).containsExactly(2);
    }

    private int insert() {
        return jdbc.update("insert into orders values (?)", attempts.incrementAndGet());
    }

    private void insertAndFailOnce() {
        insert();
        if (attempts.get() == 1) {
            jdbc.execute("select 1 / 0");
        }
    }

    private List<Integer> rows() {
        return jdbc.queryForList("select attempt from orders", Integer.class);
    }
}
