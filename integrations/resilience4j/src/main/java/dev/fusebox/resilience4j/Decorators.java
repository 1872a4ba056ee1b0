package dev.fusebox.resilience4j;

import dev.fusebox.Fusebox;
import io.github.resilience4j.bulkhead.Bulkhead;
import io.github.resilience4j.bulkhead.ThreadPoolBulkhead;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.ratelimiter.RateLimiter;
import io.github.resilience4j.retry.Retry;
import io.github.resilience4j.timelimiter.TimeLimiter;
import java.lang.System.Logger.Level;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;

/** Gives each of Resilience4j's own decorators, the stock one, a stand-in that works with the circuit of its name. */
final class Decorators {
    static final System.Logger LOG = System.getLogger("dev.fusebox");

    /** More names than this are made of ids. */
    private static final int MOST_NAMES = 1000;

    private final Map<Object, Object> standIns = new ConcurrentHashMap<>();
    private final Map<String, Circuit> circuits = new ConcurrentHashMap<>();
    private final AtomicBoolean full = new AtomicBoolean();
    private final Fusebox fusebox;

    Decorators(Fusebox fusebox) {
        this.fusebox = fusebox;
    }

    /** Anything but a stock decorator is returned as it is, and so is one whose name cannot be a circuit's. */
    @SuppressWarnings("unchecked") // A stand-in has the interface of its stock decorator.
    <T> T standInFor(T stock) {
        Object known = standIns.get(stock);
        if (known != null) {
            return (T) known;
        }
        Optional<Kind> kind = stock instanceof StandIn ? Optional.empty() : Kind.of(stock);
        return kind.isEmpty() ? stock : (T) standIns.computeIfAbsent(stock, absent -> make(kind.get(), stock));
    }

    /** It has left its registry. */
    void forget(Object stock) {
        if (standIns.remove(stock) instanceof StandIn standIn) {
            standIn.circuit().remove(standIn);
        }
    }

    private Object make(Kind kind, Object stock) {
        return switch (kind) {
            case CIRCUIT_BREAKER ->
                join(
                        ((CircuitBreaker) stock).getName(),
                        stock,
                        circuit -> new FuseboxCircuitBreaker((CircuitBreaker) stock, circuit));
            case RETRY -> join(((Retry) stock).getName(), stock, circuit -> new FuseboxRetry((Retry) stock, circuit));
            case TIME_LIMITER ->
                join(
                        ((TimeLimiter) stock).getName(),
                        stock,
                        circuit -> new FuseboxTimeLimiter((TimeLimiter) stock, circuit));
            case THREAD_POOL ->
                join(
                        ((ThreadPoolBulkhead) stock).getName(),
                        stock,
                        circuit -> new FuseboxThreadPool((ThreadPoolBulkhead) stock, circuit));
            case BULKHEAD ->
                join(((Bulkhead) stock).getName(), stock, circuit -> new FuseboxBulkhead((Bulkhead) stock, circuit));
            case RATE_LIMITER ->
                join(
                        ((RateLimiter) stock).getName(),
                        stock,
                        circuit -> new FuseboxRateLimiter((RateLimiter) stock, circuit));
        };
    }

    private Object join(String name, Object stock, Function<Circuit, StandIn> maker) {
        if (circuits.size() >= MOST_NAMES && !circuits.containsKey(name)) {
            if (!full.getAndSet(true)) {
                LOG.log(
                        Level.WARNING,
                        "Resilience4j has more than " + MOST_NAMES + " names. The rest, from \"" + name
                                + "\" on, run without Fusebox.");
            }
            return stock;
        }
        try {
            Circuit circuit = circuits.computeIfAbsent(name, absent -> new Circuit(name, fusebox));
            StandIn standIn = maker.apply(circuit);
            circuit.add(standIn);
            return standIn;
        } catch (IllegalArgumentException e) {
            LOG.log(Level.WARNING, "Resilience4j's \"" + name + "\" runs without Fusebox: " + e.getMessage());
            return stock;
        }
    }
}
