package dev.fusebox.resilience4j;

import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import io.github.resilience4j.circuitbreaker.event.CircuitBreakerEvent;
import io.github.resilience4j.circuitbreaker.event.CircuitBreakerOnCallNotPermittedEvent;
import io.github.resilience4j.circuitbreaker.event.CircuitBreakerOnErrorEvent;
import io.github.resilience4j.circuitbreaker.event.CircuitBreakerOnFailureRateExceededEvent;
import io.github.resilience4j.circuitbreaker.event.CircuitBreakerOnIgnoredErrorEvent;
import io.github.resilience4j.circuitbreaker.event.CircuitBreakerOnSlowCallRateExceededEvent;
import io.github.resilience4j.circuitbreaker.event.CircuitBreakerOnSuccessEvent;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.function.Supplier;

/** The events of the calls that the stock breaker does not judge, under its rules: some states publish none, and no listener fails a call. */
record BreakerEvents(CircuitBreaker stock) {
    void succeeded(long nanos) {
        publish(() -> new CircuitBreakerOnSuccessEvent(stock.getName(), Duration.ofNanos(nanos)));
    }

    void failed(long nanos, Throwable thrown) {
        publish(() -> new CircuitBreakerOnErrorEvent(stock.getName(), Duration.ofNanos(nanos), thrown));
    }

    void ignored(long nanos, Throwable thrown) {
        publish(() -> new CircuitBreakerOnIgnoredErrorEvent(stock.getName(), Duration.ofNanos(nanos), thrown));
    }

    void notPermitted() {
        publish(() -> new CircuitBreakerOnCallNotPermittedEvent(stock.getName()));
    }

    void tripped(CircuitBreaker.Metrics metrics, CircuitBreakerConfig config) {
        if (metrics.getFailureRate() >= config.getFailureRateThreshold()) {
            publish(() -> new CircuitBreakerOnFailureRateExceededEvent(stock.getName(), metrics.getFailureRate()));
        }
        if (metrics.getSlowCallRate() >= config.getSlowCallRateThreshold()) {
            publish(() -> new CircuitBreakerOnSlowCallRateExceededEvent(stock.getName(), metrics.getSlowCallRate()));
        }
    }

    private void publish(Supplier<CircuitBreakerEvent> event) {
        try {
            if (stock.getState().allowPublish) {
                Events.publish(stock.getEventPublisher(), event);
            }
        } catch (RuntimeException e) {
            Decorators.LOG.log(
                    Level.WARNING, "A listener of the circuit breaker " + stock.getName() + " has failed", e);
        }
    }
}
