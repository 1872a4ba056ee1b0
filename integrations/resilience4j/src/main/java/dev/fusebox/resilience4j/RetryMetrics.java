package dev.fusebox.resilience4j;

import io.github.resilience4j.retry.Retry;
import java.util.concurrent.atomic.LongAdder;

/** The stock retry's counts, and those of the calls that the agent has decided for. */
final class RetryMetrics implements Retry.Metrics {
    final LongAdder succeededAtOnce = new LongAdder();
    final LongAdder failedAtOnce = new LongAdder();
    final LongAdder succeededAfterRetry = new LongAdder();
    final LongAdder failedAfterRetry = new LongAdder();
    final LongAdder attempts = new LongAdder();

    private final Retry stock;

    RetryMetrics(Retry stock) {
        this.stock = stock;
    }

    @Override
    public long getNumberOfSuccessfulCallsWithoutRetryAttempt() {
        return stock.getMetrics().getNumberOfSuccessfulCallsWithoutRetryAttempt() + succeededAtOnce.sum();
    }

    @Override
    public long getNumberOfFailedCallsWithoutRetryAttempt() {
        return stock.getMetrics().getNumberOfFailedCallsWithoutRetryAttempt() + failedAtOnce.sum();
    }

    @Override
    public long getNumberOfSuccessfulCallsWithRetryAttempt() {
        return stock.getMetrics().getNumberOfSuccessfulCallsWithRetryAttempt() + succeededAfterRetry.sum();
    }

    @Override
    public long getNumberOfFailedCallsWithRetryAttempt() {
        return stock.getMetrics().getNumberOfFailedCallsWithRetryAttempt() + failedAfterRetry.sum();
    }

    @Override
    public long getNumberOfTotalCalls() {
        return stock.getMetrics().getNumberOfTotalCalls() + attempts.sum();
    }
}
