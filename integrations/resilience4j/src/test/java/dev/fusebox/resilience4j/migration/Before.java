package dev.fusebox.resilience4j.migration;

import io.github.resilience4j.bulkhead.annotation.Bulkhead;
import io.github.resilience4j.circuitbreaker.CallNotPermittedException;
import io.github.resilience4j.circuitbreaker.annotation.CircuitBreaker;
import io.github.resilience4j.retry.annotation.Retry;
import io.github.resilience4j.timelimiter.annotation.TimeLimiter;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;

/** The code that the migration guide starts from. */
class Before implements Orders {
    private final UnaryOperator<String> provider;

    Before(UnaryOperator<String> provider) {
        this.provider = provider;
    }

    @Override
    @Retry(name = "payments", fallbackMethod = "later")
    @CircuitBreaker(name = "payments")
    @Bulkhead(name = "payments")
    public String charge(String order) {
        return provider.apply(order);
    }

    String later(String order, CallNotPermittedException rejected) {
        return "later";
    }

    @Override
    @TimeLimiter(name = "reports", fallbackMethod = "noReport")
    @Bulkhead(name = "reports", type = Bulkhead.Type.THREADPOOL)
    public CompletableFuture<String> report(String order) {
        return CompletableFuture.completedFuture(provider.apply(order));
    }

    CompletableFuture<String> noReport(String order, Exception cause) {
        return CompletableFuture.completedFuture("none");
    }
}
