package dev.fusebox.resilience4j;

import dev.fusebox.Backoff;
import dev.fusebox.Policy;
import dev.fusebox.RetryPolicy;
import dev.fusebox.spi.DecoratedEndpoint.PushedPolicy;
import io.github.resilience4j.core.IntervalBiFunction;
import io.github.resilience4j.core.functions.Either;
import io.github.resilience4j.retry.Retry;
import io.github.resilience4j.retry.RetryConfig;
import java.util.Map;
import java.util.Optional;

/** Stands in for a retry. Under a pushed section or a ban on retries, the agent says whether and when an attempt follows. */
final class FuseboxRetry implements Retry, StandIn {
    private static final int MOST_ATTEMPTS = 100;

    private final Retry stock;
    private final Circuit circuit;
    private final RetryMetrics metrics;
    private final RetryPolicy own;

    FuseboxRetry(Retry stock, Circuit circuit) {
        this.stock = stock;
        this.circuit = circuit;
        this.metrics = new RetryMetrics(stock);
        this.own = sectionOf(stock.getRetryConfig());
        if (stock.getRetryConfig().getResultPredicate() != null) {
            stock.getEventPublisher().onError(event -> CountedRetry.noteGivingUp());
        }
    }

    @Override
    public <T> Context<T> context() {
        boolean timed = start();
        Context<T> context = agentDecides() ? new PushedRetry<T>(this, stock, metrics).blocking() : stock.context();
        return new CountedRetry.Blocking<>(context, circuit.counter, timed);
    }

    @Override
    public <T> AsyncContext<T> asyncContext() {
        boolean timed = start();
        AsyncContext<T> context = agentDecides() ? new PushedRetry<>(this, stock, metrics) : stock.asyncContext();
        return new CountedRetry.Async<>(context, circuit.counter, timed);
    }

    @Override
    public RetryConfig getRetryConfig() {
        RetryConfig config = stock.getRetryConfig();
        return circuit.pushed()
                .retry()
                .map(section -> RetryConfig.custom()
                        .maxAttempts(section.enabled() ? section.maxAttempts() : 1)
                        .waitDuration(section.baseDelay())
                        .retryOnException(config.getExceptionPredicate())
                        .retryOnResult(config.getResultPredicate())
                        .failAfterMaxAttempts(config.isFailAfterMaxAttempts())
                        .writableStackTraceEnabled(config.isWritableStackTraceEnabled())
                        .build())
                .orElse(config);
    }

    @Override
    public Metrics getMetrics() {
        return metrics;
    }

    @Override
    public String getName() {
        return stock.getName();
    }

    @Override
    public Map<String, String> getTags() {
        return stock.getTags();
    }

    @Override
    public EventPublisher getEventPublisher() {
        return stock.getEventPublisher();
    }

    @Override
    public Circuit circuit() {
        return circuit;
    }

    @Override
    public Kind kind() {
        return Kind.RETRY;
    }

    @Override
    public void describe(Policy.Builder policy) {
        policy.retry(own);
    }

    @Override
    public Optional<String> inexact() {
        int attempts = stock.getRetryConfig().getMaxAttempts();
        return Optional.of("the retry makes " + attempts + " attempts").filter(text -> attempts > MOST_ATTEMPTS);
    }

    /** Whether the waits come from the service's own code, which no policy replaces. */
    @SuppressWarnings("deprecation") // Only this getter shows the function inside the other.
    static boolean waitsInCode(RetryConfig config) {
        Object byAttempt = config.getIntervalFunction();
        return !Waits.isStock(config.getIntervalBiFunction()) || (byAttempt != null && !Waits.isStock(byAttempt));
    }

    /** Returns whether this is the decorator that counts the attempts. */
    private boolean start() {
        if (circuit.counter.isForcedOpenAt(Kind.RETRY)) {
            throw circuit.counter.forcedOpen();
        }
        circuit.endpoint.retryableCallStarts();
        return circuit.counter.enter(Kind.RETRY);
    }

    private boolean agentDecides() {
        PushedPolicy pushed = circuit.pushed();
        return pushed.noRetries() || pushed.retry().isPresent();
    }

    private static RetryPolicy sectionOf(RetryConfig config) {
        RetryPolicy.Builder section = RetryPolicy.builder()
                .maxAttempts(Math.min(MOST_ATTEMPTS, config.getMaxAttempts()))
                .budgetPercent(Double.POSITIVE_INFINITY);
        if (waitsInCode(config)) {
            return section.build();
        }
        IntervalBiFunction<Object> interval = config.getIntervalBiFunction();
        Waits waits = Waits.of(attempt -> interval.apply(attempt, Either.right("")));
        section.baseDelay(waits.first());
        if (waits.jitterPercent() > 0) {
            section.jitterPercent(waits.jitterPercent());
        }
        if (waits.multiplier() > 1) {
            return section.backoff(Backoff.EXPONENTIAL)
                    .multiplier(waits.multiplier())
                    .maxDelay(waits.longest())
                    .build();
        }
        return section.backoff(Backoff.FIXED).maxDelay(Policy.UNLIMITED).build();
    }
}
