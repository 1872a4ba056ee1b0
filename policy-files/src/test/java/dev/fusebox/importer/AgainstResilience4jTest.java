package dev.fusebox.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.fusebox.Backoff;
import dev.fusebox.BreakerPolicy;
import dev.fusebox.BulkheadPolicy;
import dev.fusebox.Policy;
import dev.fusebox.RateLimitPolicy;
import dev.fusebox.RetryPolicy;
import dev.fusebox.TimeoutPolicy;
import dev.fusebox.internal.format.Durations;
import dev.fusebox.internal.retry.Delays;
import io.github.resilience4j.bulkhead.Bulkhead;
import io.github.resilience4j.bulkhead.BulkheadConfig;
import io.github.resilience4j.bulkhead.BulkheadRegistry;
import io.github.resilience4j.bulkhead.ThreadPoolBulkhead;
import io.github.resilience4j.bulkhead.ThreadPoolBulkheadRegistry;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import io.github.resilience4j.circuitbreaker.CircuitBreakerRegistry;
import io.github.resilience4j.core.Registry;
import io.github.resilience4j.core.functions.Either;
import io.github.resilience4j.ratelimiter.RateLimiter;
import io.github.resilience4j.ratelimiter.RateLimiterConfig;
import io.github.resilience4j.ratelimiter.RateLimiterRegistry;
import io.github.resilience4j.retry.Retry;
import io.github.resilience4j.retry.RetryConfig;
import io.github.resilience4j.retry.RetryRegistry;
import io.github.resilience4j.springboot3.bulkhead.autoconfigure.BulkheadAutoConfiguration;
import io.github.resilience4j.springboot3.circuitbreaker.autoconfigure.CircuitBreakerAutoConfiguration;
import io.github.resilience4j.springboot3.ratelimiter.autoconfigure.RateLimiterAutoConfiguration;
import io.github.resilience4j.springboot3.retry.autoconfigure.RetryAutoConfiguration;
import io.github.resilience4j.springboot3.timelimiter.autoconfigure.TimeLimiterAutoConfiguration;
import io.github.resilience4j.timelimiter.TimeLimiter;
import io.github.resilience4j.timelimiter.TimeLimiterRegistry;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.boot.env.PropertiesPropertySourceLoader;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.core.io.Resource;

/** The same file goes to the importer, and to Resilience4j's own starter in a Spring context. */
class AgainstResilience4jTest {
    private static final int WAITS = 6;
    private static final int DRAWS = 2000;

    private static final Either<Throwable, Object> FAILED = Either.left(new IOException());

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("seeds", 60));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theEffectiveValuesAndWaitsAreTheSame(int seed) throws IOException {
        String text = RandomSettings.properties(seed * 7919L);
        Imported imported = Imports.of("application.properties", text);

        try (AnnotationConfigApplicationContext spring = start(text)) {
            CircuitBreakerRegistry breakers = spring.getBean(CircuitBreakerRegistry.class);
            RetryRegistry retries = spring.getBean(RetryRegistry.class);
            BulkheadRegistry semaphores = spring.getBean(BulkheadRegistry.class);
            ThreadPoolBulkheadRegistry pools = spring.getBean(ThreadPoolBulkheadRegistry.class);
            TimeLimiterRegistry limiters = spring.getBean(TimeLimiterRegistry.class);
            RateLimiterRegistry rates = spring.getBean(RateLimiterRegistry.class);
            Set<String> endpoints =
                    imported.policies().stream().map(Policy::endpoint).collect(Collectors.toSet());
            assertThat(endpoints)
                    .containsAll(breakers.getAllCircuitBreakers().stream()
                            .map(CircuitBreaker::getName)
                            .toList());
            assertThat(endpoints)
                    .containsAll(
                            retries.getAllRetries().stream().map(Retry::getName).toList());
            assertThat(endpoints)
                    .containsAll(rates.getAllRateLimiters().stream()
                            .map(RateLimiter::getName)
                            .toList());
            assertThat(imported.findings()).hasSize((int) text.lines().count());

            for (Policy policy : imported.policies()) {
                Real real = new Real(policy.endpoint(), text);
                compare(
                        policy.breaker(),
                        BreakerPolicy::enabled,
                        real.in(breakers, "circuitbreaker", CircuitBreaker::getCircuitBreakerConfig),
                        AgainstResilience4jTest::breaker);
                compare(
                        policy.retry(),
                        RetryPolicy::enabled,
                        real.in(retries, "retry", Retry::getRetryConfig),
                        AgainstResilience4jTest::retry);
                compare(
                        policy.timeout(),
                        TimeoutPolicy::enabled,
                        real.in(limiters, "timelimiter", TimeLimiter::getTimeLimiterConfig),
                        (ours, theirs) -> assertThat(ours.perAttempt()).contains(theirs.getTimeoutDuration()));
                compare(
                        policy.rateLimit(),
                        RateLimitPolicy::enabled,
                        real.in(rates, "ratelimiter", RateLimiter::getRateLimiterConfig),
                        AgainstResilience4jTest::rateLimit);
                Optional<BulkheadConfig> semaphore = real.in(semaphores, "bulkhead", Bulkhead::getBulkheadConfig);
                if (semaphore.isPresent()) {
                    compare(
                            policy.bulkhead(),
                            BulkheadPolicy::enabled,
                            semaphore,
                            (ours, theirs) -> assertThat(tuple(ours.maxConcurrent(), ours.maxWait()))
                                    .isEqualTo(tuple(theirs.getMaxConcurrentCalls(), theirs.getMaxWaitDuration())));
                } else {
                    compare(
                            policy.bulkhead(),
                            BulkheadPolicy::enabled,
                            real.in(pools, "thread-pool-bulkhead", ThreadPoolBulkhead::getBulkheadConfig),
                            (ours, theirs) -> assertThat(tuple(ours.maxConcurrent(), ours.maxQueue()))
                                    .isEqualTo(tuple(theirs.getMaxThreadPoolSize(), theirs.getQueueCapacity())));
                }
            }
        }
    }

    private record Real(String endpoint, String text) {
        <E, C> Optional<C> in(Registry<E, C> registry, String module, Function<E, C> config) {
            if (endpoint.equals("*")) {
                return Optional.of(registry.getDefaultConfig())
                        .filter(any -> text.contains("resilience4j." + module + ".configs.default."));
            }
            return registry.find(endpoint).map(config);
        }
    }

    private static <S, C> void compare(
            Optional<S> ours, Predicate<S> enabled, Optional<C> theirs, BiConsumer<S, C> comparison) {
        assertThat(ours.filter(enabled).isPresent()).isEqualTo(theirs.isPresent());
        theirs.ifPresent(config -> comparison.accept(ours.orElseThrow(), config));
    }

    private static void breaker(BreakerPolicy ours, CircuitBreakerConfig theirs) {
        assertThat(ours.failureRatePercent()).isEqualTo(theirs.getFailureRateThreshold());
        assertThat(ours.slowRatePercent()).isEqualTo(theirs.getSlowCallRateThreshold());
        assertThat(ours.slowAfter()).contains(theirs.getSlowCallDurationThreshold());
        int minimum = theirs.getMinimumNumberOfCalls();
        if (theirs.getSlidingWindowType() == CircuitBreakerConfig.SlidingWindowType.TIME_BASED) {
            assertThat(ours.windowTime()).contains(Duration.ofSeconds(theirs.getSlidingWindowSize()));
            assertThat(ours.minimumCalls()).isEqualTo(minimum);
        } else {
            assertThat(ours.windowTime()).isEmpty();
            assertThat(ours.windowCalls()).isEqualTo(theirs.getSlidingWindowSize());
            assertThat(ours.minimumCalls()).isEqualTo(Math.min(minimum, theirs.getSlidingWindowSize()));
        }
        assertThat(ours.probes()).isEqualTo(Math.min(minimum, theirs.getPermittedNumberOfCallsInHalfOpenState()));
        Duration halfOpen = theirs.getMaxWaitDurationInHalfOpenState();
        assertThat(ours.probeTimeout()).contains(halfOpen.isZero() ? Durations.UNLIMITED : halfOpen);
        for (Exception thrown : samples()) {
            assertThat(ours.ignoreExceptions().contains(thrown.getClass().getName()))
                    .isEqualTo(theirs.getIgnoreExceptionPredicate().test(thrown));
            assertThat(allows(ours.recordExceptions(), thrown))
                    .isEqualTo(theirs.getRecordExceptionPredicate().test(thrown));
        }
        Delays coolDowns =
                new Delays(Backoff.EXPONENTIAL, ours.openFor().toNanos(), ours.openForMultiplier(), Long.MAX_VALUE, 0);
        for (int n = 1; n <= WAITS; n++) {
            int round = n;
            double middle =
                    Math.min(coolDowns.before(n, 0, 0.5), ours.openForMax().toNanos()) / 1e6;
            double spread = middle * ours.openForJitterPercent() / 100;
            assertRange(
                    draw(() -> theirs.getWaitIntervalFunctionInOpenState().apply(round)),
                    middle - spread,
                    middle + spread);
        }
    }

    /** A period that a policy cannot have becomes the nearest that it can, at the same rate in whole calls. */
    private static void rateLimit(RateLimitPolicy ours, RateLimiterConfig theirs) {
        long period = theirs.getLimitRefreshPeriod().toNanos();
        long per = Math.max(
                Duration.ofMillis(1).toNanos(),
                Math.min(period, Duration.ofHours(1).toNanos()));
        assertThat(ours.per()).isEqualTo(Duration.ofNanos(per));
        assertThat(ours.calls()).isEqualTo(Math.max(1, theirs.getLimitForPeriod() * per / period));
        assertThat(ours.burst()).isEqualTo(ours.calls());
        assertThat(ours.maxWait()).isEqualTo(theirs.getTimeoutDuration());
    }

    private static void retry(RetryPolicy ours, RetryConfig theirs) {
        assertThat(ours.maxAttempts()).isEqualTo(theirs.getMaxAttempts());
        for (Exception thrown : samples()) {
            assertThat(allows(ours.retryExceptions(), thrown)
                            && !ours.ignoreExceptions()
                                    .contains(thrown.getClass().getName()))
                    .isEqualTo(theirs.getExceptionPredicate().test(thrown));
        }
        Delays delays = Delays.of(ours);
        for (int n = 1; n <= WAITS; n++) {
            int attempt = n;
            LongSummaryStatistics real =
                    draw(() -> theirs.getIntervalBiFunction().apply(attempt, FAILED));
            if (ours.jitterPercent() > 0 && delays.before(n, 0, 0.5) == delays.max()) {
                // The one difference, which the report gives: at the cap, ours keep their jitter.
                assertThat(real.getMax()).isEqualTo(ours.maxDelay().toMillis());
            } else {
                assertRange(real, delays.before(n, 0, 0) / 1e6, delays.before(n, 0, 1) / 1e6);
            }
        }
    }

    /** Its randomness takes no seed. Missing the outer twentieth in 2,000 draws has a chance below 1 in 10^20. */
    private static void assertRange(LongSummaryStatistics real, double least, double most) {
        double rounding = 2 + most / 500;
        double sampling = (most - least) / 20;
        assertThat((double) real.getMin())
                .isBetween(least - rounding, least + rounding + Math.max(sampling, least == most ? 0 : least / 20));
        assertThat((double) real.getMax()).isBetween(most - rounding - sampling, most + rounding);
    }

    private static LongSummaryStatistics draw(LongSupplier wait) {
        return LongStream.generate(wait).limit(DRAWS).summaryStatistics();
    }

    private static boolean allows(List<String> classes, Exception thrown) {
        return classes.isEmpty() || classes.contains(thrown.getClass().getName());
    }

    private static List<Exception> samples() {
        return List.of(new IOException(), new IllegalStateException(), new SQLException(), new ArithmeticException());
    }

    private static AnnotationConfigApplicationContext start(String text) throws IOException {
        AnnotationConfigApplicationContext spring = new AnnotationConfigApplicationContext();
        Resource file = new ByteArrayResource(text.getBytes(StandardCharsets.ISO_8859_1)) {
            @Override
            public String getFilename() {
                return "application.properties";
            }
        };
        new PropertiesPropertySourceLoader()
                .load("file", file)
                .forEach(spring.getEnvironment().getPropertySources()::addFirst);
        spring.register(
                CircuitBreakerAutoConfiguration.class,
                RetryAutoConfiguration.class,
                BulkheadAutoConfiguration.class,
                RateLimiterAutoConfiguration.class,
                TimeLimiterAutoConfiguration.class);
        spring.refresh();
        return spring;
    }
}
