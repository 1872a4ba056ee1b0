package dev.fusebox.resilience4j;

import io.github.resilience4j.bulkhead.Bulkhead;
import io.github.resilience4j.bulkhead.BulkheadConfig;
import io.github.resilience4j.bulkhead.BulkheadRegistry;
import io.github.resilience4j.bulkhead.ThreadPoolBulkhead;
import io.github.resilience4j.bulkhead.ThreadPoolBulkheadRegistry;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig.SlidingWindowType;
import io.github.resilience4j.circuitbreaker.CircuitBreakerRegistry;
import io.github.resilience4j.core.IntervalFunction;
import io.github.resilience4j.core.Registry;
import io.github.resilience4j.micrometer.tagged.TaggedBulkheadMetrics;
import io.github.resilience4j.micrometer.tagged.TaggedCircuitBreakerMetrics;
import io.github.resilience4j.micrometer.tagged.TaggedRateLimiterMetrics;
import io.github.resilience4j.micrometer.tagged.TaggedRetryMetrics;
import io.github.resilience4j.micrometer.tagged.TaggedTimeLimiterMetrics;
import io.github.resilience4j.ratelimiter.RateLimiter;
import io.github.resilience4j.ratelimiter.RateLimiterConfig;
import io.github.resilience4j.ratelimiter.RateLimiterRegistry;
import io.github.resilience4j.reactor.bulkhead.operator.BulkheadOperator;
import io.github.resilience4j.reactor.circuitbreaker.operator.CircuitBreakerOperator;
import io.github.resilience4j.reactor.ratelimiter.operator.RateLimiterOperator;
import io.github.resilience4j.reactor.timelimiter.TimeLimiterOperator;
import io.github.resilience4j.retry.Retry;
import io.github.resilience4j.retry.RetryConfig;
import io.github.resilience4j.retry.RetryRegistry;
import io.github.resilience4j.timelimiter.TimeLimiter;
import io.github.resilience4j.timelimiter.TimeLimiterConfig;
import io.github.resilience4j.timelimiter.TimeLimiterRegistry;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Statistic;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import reactor.core.publisher.Mono;

/** One name with all six decorators, from stock registries or from joined ones, and all that can be seen of them. */
final class Service implements AutoCloseable {
    static final String NAME = "payments";
    private static final ScheduledExecutorService TIMER = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread thread = new Thread(task);
        thread.setDaemon(true);
        return thread;
    });

    final List<String> events = new CopyOnWriteArrayList<>();
    final CircuitBreaker breaker;
    final Retry retry;
    final Bulkhead bulkhead;
    final RateLimiter limiter;
    final TimeLimiter timeLimiter;
    final ThreadPoolBulkhead pool;

    private final MeterRegistry meters = new SimpleMeterRegistry();
    private final AtomicLong millis = new AtomicLong();
    private final AtomicInteger resultsJudged = new AtomicInteger();

    /** With null, nothing of Fusebox is involved. Equal seeds give equal configurations. */
    Service(long seed, FuseboxRegistries fusebox) {
        Random random = new Random(seed);
        CircuitBreakerRegistry breakers = join(fusebox, CircuitBreakerRegistry.of(breakerConfig(random)));
        RetryRegistry retries = join(fusebox, RetryRegistry.of(retryConfig(random)));
        BulkheadRegistry bulkheads = join(
                fusebox,
                BulkheadRegistry.of(BulkheadConfig.custom()
                        .maxConcurrentCalls(1 + random.nextInt(3))
                        .build()));
        RateLimiterRegistry limiters = join(
                fusebox,
                RateLimiterRegistry.of(RateLimiterConfig.custom()
                        .limitForPeriod(20 + random.nextInt(100))
                        .limitRefreshPeriod(Duration.ofDays(1))
                        .timeoutDuration(Duration.ZERO)
                        .drainPermissionsOnResult(outcome -> outcome.isRight() && "drain".equals(outcome.get()))
                        .build()));
        TimeLimiterRegistry timeLimiters = join(
                fusebox,
                TimeLimiterRegistry.of(TimeLimiterConfig.custom()
                        .timeoutDuration(Duration.ofMinutes(1))
                        .build()));
        TaggedCircuitBreakerMetrics.ofCircuitBreakerRegistry(breakers).bindTo(meters);
        TaggedRetryMetrics.ofRetryRegistry(retries).bindTo(meters);
        TaggedBulkheadMetrics.ofBulkheadRegistry(bulkheads).bindTo(meters);
        TaggedRateLimiterMetrics.ofRateLimiterRegistry(limiters).bindTo(meters);
        TaggedTimeLimiterMetrics.ofTimeLimiterRegistry(timeLimiters).bindTo(meters);
        breaker = breakers.circuitBreaker(NAME);
        retry = retries.retry(NAME);
        bulkhead = bulkheads.bulkhead(NAME);
        limiter = limiters.rateLimiter(NAME);
        timeLimiter = timeLimiters.timeLimiter(NAME);
        pool = join(fusebox, ThreadPoolBulkheadRegistry.ofDefaults()).bulkhead(NAME);
        breaker.getEventPublisher().onEvent(this::note);
        retry.getEventPublisher().onEvent(this::note);
        bulkhead.getEventPublisher().onEvent(this::note);
        limiter.getEventPublisher().onEvent(this::note);
        timeLimiter.getEventPublisher().onEvent(this::note);
        pool.getEventPublisher().onEvent(this::note);
    }

    /** Takes the step that the seed stands for, and says how it ended. */
    String step(long seed) {
        Random random = new Random(seed);
        try {
            return "returned " + (random.nextInt(5) == 0 ? operate(random) : call(random));
        } catch (Throwable thrown) {
            return "threw " + thrown + " from " + thrown.getCause();
        }
    }

    Map<String, Object> readings() {
        Map<String, Object> readings = new TreeMap<>();
        readings.put("state", breaker.getState());
        readings.put("results judged", resultsJudged.get());
        readings.put("not permitted", breaker.getMetrics().getNumberOfNotPermittedCalls());
        meters.getMeters()
                .forEach(meter -> meter.measure().forEach(measurement -> {
                    if (measurement.getStatistic() != Statistic.MAX) {
                        readings.put(meter.getId() + " " + measurement.getStatistic(), measurement.getValue());
                    }
                }));
        return readings;
    }

    @Override
    public void close() throws Exception {
        pool.close();
    }

    private Object call(Random random) throws Exception {
        int style = random.nextInt(4);
        boolean retried = random.nextBoolean();
        Supplier<CompletionStage<String>> stage = () -> {
            try {
                return CompletableFuture.completedFuture(answer(random));
            } catch (Exception e) {
                return CompletableFuture.failedFuture(e);
            }
        };
        if (style == 0) {
            Mono<String> mono = Mono.fromCallable(() -> answer(random))
                    .transformDeferred(BulkheadOperator.of(bulkhead))
                    .transformDeferred(TimeLimiterOperator.of(timeLimiter))
                    .transformDeferred(RateLimiterOperator.of(limiter))
                    .transformDeferred(CircuitBreakerOperator.of(breaker));
            return mono.block();
        }
        if (style == 1) {
            Supplier<CompletionStage<String>> inner = CircuitBreaker.decorateCompletionStage(
                    breaker,
                    RateLimiter.decorateCompletionStage(limiter, Bulkhead.decorateCompletionStage(bulkhead, stage)));
            return (retried
                            ? Retry.decorateCompletionStage(retry, TIMER, inner)
                            : timeLimiter.decorateCompletionStage(TIMER, inner))
                    .get()
                    .toCompletableFuture()
                    .join();
        }
        Callable<String> work = style == 2
                ? Bulkhead.decorateCallable(bulkhead, () -> answer(random))
                : timeLimiter.decorateFutureSupplier(
                        () -> pool.submit(() -> answer(random)).toCompletableFuture());
        Callable<String> guarded =
                CircuitBreaker.decorateCallable(breaker, RateLimiter.decorateCallable(limiter, work));
        return (retried ? Retry.decorateCallable(retry, guarded) : guarded).call();
    }

    private String answer(Random random) throws IOException {
        millis.addAndGet(random.nextInt(6) == 0 ? 500 : 10);
        return switch (random.nextInt(100) / 8) {
            case 0, 1, 2 -> throw new IOException("down");
            case 3 -> throw new IllegalArgumentException("the caller's mistake");
            case 4 -> throw new IllegalStateException("odd");
            case 5 -> "bad";
            case 12 -> random.nextInt(10) == 0 ? "drain" : "busy";
            default -> "good";
        };
    }

    private Object operate(Random random) {
        switch (random.nextInt(20)) {
            case 0, 1 -> breaker.reset();
            case 2 -> breaker.transitionToDisabledState();
            case 3 -> breaker.transitionToForcedOpenState();
            case 4 -> breaker.transitionToMetricsOnlyState();
            case 5 -> breaker.transitionToHalfOpenState();
            case 6 -> breaker.transitionToOpenState();
            case 7, 8 -> breaker.transitionToClosedState();
            case 9 -> {
                return breaker.tryAcquirePermission() + " " + bulkhead.tryAcquirePermission();
            }
            case 10, 11 -> release();
            case 12 ->
                bulkhead.changeConfig(BulkheadConfig.custom()
                        .maxConcurrentCalls(bulkhead.getBulkheadConfig().getMaxConcurrentCalls() + 1)
                        .build());
            case 13 -> limiter.changeLimitForPeriod(1 + random.nextInt(50));
            default -> endCoolDown();
        }
        return "";
    }

    private void release() {
        breaker.releasePermission();
        if (bulkhead.getMetrics().getAvailableConcurrentCalls()
                < bulkhead.getMetrics().getMaxAllowedConcurrentCalls()) {
            bulkhead.onComplete();
        }
    }

    private void endCoolDown() {
        if (breaker.getState() == CircuitBreaker.State.OPEN) {
            breaker.transitionToOpenStateFor(Duration.ofSeconds(-1));
        }
    }

    /** An event's text begins with its time. */
    private void note(Object event) {
        events.add(event.toString().replaceAll("\\d{4}-\\d\\d-\\d\\dT\\S+", ""));
    }

    private CircuitBreakerConfig breakerConfig(Random random) {
        boolean timed = random.nextBoolean();
        CircuitBreakerConfig.Builder config = CircuitBreakerConfig.custom()
                .slidingWindowType(timed ? SlidingWindowType.TIME_BASED : SlidingWindowType.COUNT_BASED)
                .slidingWindowSize(timed ? 7200 : 2 + random.nextInt(10))
                .minimumNumberOfCalls(1 + random.nextInt(8))
                .failureRateThreshold(20 + random.nextInt(60))
                .slowCallRateThreshold(30 + random.nextInt(70))
                .slowCallDurationThreshold(Duration.ofMillis(100))
                .permittedNumberOfCallsInHalfOpenState(1 + random.nextInt(4))
                .waitIntervalFunctionInOpenState(IntervalFunction.ofExponentialBackoff(Duration.ofHours(1), 1.1))
                .currentTimestampFunction(clock -> millis.get(), TimeUnit.MILLISECONDS)
                .ignoreExceptions(IllegalArgumentException.class);
        if (random.nextBoolean()) {
            config.recordExceptions(IOException.class);
        }
        if (random.nextBoolean()) {
            config.recordResult(result -> resultsJudged.incrementAndGet() > 0 && result.equals("bad"));
        }
        if (random.nextBoolean()) {
            config.transitionOnResult(
                    outcome -> outcome.isLeft() && outcome.getLeft().equals("busy")
                            ? CircuitBreakerConfig.TransitionCheckResult.transitionToOpenAndWaitFor(Duration.ofHours(2))
                            : CircuitBreakerConfig.TransitionCheckResult.noTransition());
        }
        return config.build();
    }

    private static RetryConfig retryConfig(Random random) {
        boolean results = random.nextBoolean();
        return RetryConfig.custom()
                .maxAttempts(1 + random.nextInt(3))
                .waitDuration(Duration.ZERO)
                .ignoreExceptions(IllegalArgumentException.class)
                .retryOnResult(result -> results && "bad".equals(result))
                .failAfterMaxAttempts(random.nextBoolean())
                .build();
    }

    private static <R extends Registry<?, ?>> R join(FuseboxRegistries fusebox, R stock) {
        return fusebox == null ? stock : fusebox.join(stock);
    }
}
