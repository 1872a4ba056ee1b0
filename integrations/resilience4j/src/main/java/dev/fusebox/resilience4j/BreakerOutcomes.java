package dev.fusebox.resilience4j;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.CircuitState;
import dev.fusebox.InjectedFailureException;
import dev.fusebox.spi.DecoratedBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig.TransitionCheckResult;
import io.github.resilience4j.circuitbreaker.ResultRecordedAsFailureException;
import io.github.resilience4j.core.functions.Either;
import java.net.ConnectException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Judges each outcome by the service's own predicates, counts it, and tells it to the breaker that decides. Times are in nanoseconds. */
final class BreakerOutcomes {
    private static final Kind KIND = Kind.CIRCUIT_BREAKER;

    /** Whether the stock breaker has just judged a result to be a failure on this thread. */
    private static final ThreadLocal<@Nullable Boolean> BAD_RESULT = new ThreadLocal<>();

    private final CircuitBreaker stock;
    private final CircuitBreakerConfig own;
    private final CallCounter counter;
    private final DecoratedBreaker agent;
    private final BreakerEvents events;
    private final boolean judgesResults;

    BreakerOutcomes(CircuitBreaker stock, CallCounter counter, DecoratedBreaker agent, BreakerEvents events) {
        this.stock = stock;
        this.own = stock.getCircuitBreakerConfig();
        this.counter = counter;
        this.agent = agent;
        this.events = events;
        this.judgesResults = !own.getRecordResultPredicate()
                .equals(CircuitBreakerConfig.ofDefaults().getRecordResultPredicate());
        if (judgesResults) {
            // Such a predicate may read a body, so it is not asked a second time.
            stock.getEventPublisher().onError(event -> {
                if (event.getThrowable() instanceof ResultRecordedAsFailureException) {
                    BAD_RESULT.set(true);
                }
            });
        }
    }

    void result(BreakerStates.Mode mode, long nanos, @Nullable Object result) {
        boolean failed;
        if (!mode.agentDecides()) {
            failed = tellStock(nanos, result);
        } else if (result != null && own.getRecordResultPredicate().test(result)) {
            failed = true;
            events.failed(nanos, new ResultRecordedAsFailureException(stock.getName(), result));
            agent.record(true, null, nanos);
        } else {
            failed = false;
            events.succeeded(nanos);
            agent.record(false, null, nanos);
            if (result != null) {
                openIfAsked(Either.left(result));
            }
        }
        if (failed && result != null) {
            counter.failed(KIND, result, nanos);
        } else {
            counter.succeeded(KIND, nanos);
        }
    }

    void error(BreakerStates.Mode mode, long nanos, Throwable given) {
        Throwable thrown = CallCounter.unwrap(given);
        BreakerPolicy section = mode.section();
        boolean ignored =
                own.getIgnoreExceptionPredicate().test(thrown) || (section != null && ignores(section, thrown));
        boolean failed = !ignored
                && own.getRecordExceptionPredicate().test(thrown)
                && (section == null || agent.records(thrown));
        if (failed) {
            counter.failed(KIND, thrown, nanos);
        } else {
            counter.ignored(KIND, thrown);
        }
        if (!mode.agentDecides()) {
            if (!ignored) {
                agent.observe(failed, thrown, nanos);
            }
            stock.onError(nanos, TimeUnit.NANOSECONDS, given);
        } else if (ignored) {
            agent.release();
            events.ignored(nanos, thrown);
        } else {
            if (failed) {
                events.failed(nanos, thrown);
            } else {
                events.succeeded(nanos);
            }
            agent.record(failed, thrown, nanos);
            openIfAsked(Either.right(thrown));
        }
    }

    /**
     * A drill's failure counts whatever the predicates say. The stock breaker can only be shown an exception, so it gets the first of the
     * usual ones that it records. If it records none, it hears nothing: it would take that for a success.
     */
    void injected(BreakerStates.Mode mode, long nanos, InjectedFailureException injected) {
        counter.failed(KIND, injected, nanos);
        if (mode.agentDecides()) {
            events.failed(nanos, injected);
            agent.record(true, injected, nanos);
            return;
        }
        agent.observe(true, injected, nanos);
        Stream.of(injected, new ConnectException(injected.getMessage()), new TimeoutException(injected.getMessage()))
                .filter(shown -> own.getRecordExceptionPredicate().test(shown)
                        && !own.getIgnoreExceptionPredicate().test(shown))
                .findFirst()
                .ifPresentOrElse(shown -> stock.onError(nanos, TimeUnit.NANOSECONDS, shown), stock::releasePermission);
    }

    /** Returns whether it was judged a failure. The agent's breaker hears first where it can, so that it can explain a trip. */
    private boolean tellStock(long nanos, @Nullable Object result) {
        if (!judgesResults) {
            agent.observe(false, null, nanos);
            stock.onResult(nanos, TimeUnit.NANOSECONDS, result);
            return false;
        }
        BAD_RESULT.remove();
        stock.onResult(nanos, TimeUnit.NANOSECONDS, result);
        boolean failed = BAD_RESULT.get() != null;
        agent.observe(failed, null, nanos);
        return failed;
    }

    private boolean ignores(BreakerPolicy section, Throwable thrown) {
        boolean crowdedOut = counter.isOwnRejection(thrown)
                && thrown.getClass().getSimpleName().equals("BulkheadFullException");
        return agent.ignores(thrown) || (crowdedOut && !section.countBulkheadRejections());
    }

    private void openIfAsked(Either<Object, Throwable> outcome) {
        TransitionCheckResult asked = own.getTransitionOnResult().apply(outcome);
        if (asked.isTransitionToOpen() && agent.state() == CircuitState.CLOSED) {
            Instant until = asked.getWaitUntil();
            Duration wait = until == null ? asked.getWaitDuration() : Duration.between(Instant.now(), until);
            agent.set(CircuitState.OPEN, wait == null ? null : Waits.within(Duration.ZERO, wait));
        }
    }
}
