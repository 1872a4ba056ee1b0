package dev.fusebox.benchmarks;

import dev.failsafe.Bulkhead;
import dev.failsafe.CircuitBreaker;
import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeExecutor;
import dev.failsafe.RetryPolicy;
import dev.failsafe.Timeout;
import dev.failsafe.function.CheckedSupplier;
import java.time.Duration;

final class FailsafeSubject implements Subject {
    private final FailsafeExecutor<Object> executor;
    private final CheckedSupplier<Object> work;

    FailsafeSubject(Scenario scenario, Work work) {
        this.work = work::get;
        FailsafeExecutor<Object> plain = Failsafe.with(
                        RetryPolicy.builder().withMaxAttempts(Scenario.ATTEMPTS).build())
                .compose(CircuitBreaker.builder()
                        .withFailureThreshold(Scenario.WINDOW_CALLS / 2, Scenario.WINDOW_CALLS)
                        .build())
                .compose(Bulkhead.of(Scenario.CONCURRENCY));
        executor = scenario == Scenario.TIMEOUT
                ? plain.compose(Timeout.builder(Duration.ofSeconds(Scenario.TIMEOUT_SECONDS))
                        .withInterrupt()
                        .build())
                : plain;
    }

    @Override
    public Object call() {
        return executor.get(work);
    }
}
