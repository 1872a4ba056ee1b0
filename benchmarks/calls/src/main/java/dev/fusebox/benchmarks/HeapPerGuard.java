package dev.fusebox.benchmarks;

import dev.fusebox.Fusebox;
import dev.fusebox.Guard;
import io.github.resilience4j.bulkhead.Bulkhead;
import io.github.resilience4j.bulkhead.BulkheadRegistry;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import io.github.resilience4j.circuitbreaker.CircuitBreakerRegistry;
import io.github.resilience4j.decorators.Decorators;
import io.github.resilience4j.micrometer.tagged.TaggedBulkheadMetrics;
import io.github.resilience4j.micrometer.tagged.TaggedCircuitBreakerMetrics;
import io.github.resilience4j.micrometer.tagged.TaggedRetryMetrics;
import io.github.resilience4j.retry.Retry;
import io.github.resilience4j.retry.RetryRegistry;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** How much the live heap grows for each guard that has been used. Calls inside each other stand for concurrent ones. */
final class HeapPerGuard {
    private static final int GUARDS = 900;
    private static final long LONGER_THAN_A_REPORT_MILLIS = 7000;

    /** How the guards are used before the heap is read. */
    enum Use {
        TWO_CALLERS("2 callers", 2, Scenario.WINDOW_CALLS),
        MANY_CALLERS("25 callers", Scenario.CONCURRENCY, Scenario.WINDOW_CALLS),
        VARIED_LATENCIES("25 callers, with latencies from 4 to 250 ms", Scenario.CONCURRENCY, Scenario.WINDOW_CALLS),
        WITHOUT_PAUSE("25 callers, each making 2,000 calls with no pause", Scenario.CONCURRENCY, 2000);

        final String title;
        private final int callers;
        private final int calls;

        Use(String title, int callers, int calls) {
            this.title = title;
            this.callers = callers;
            this.calls = calls;
        }
    }

    private HeapPerGuard() {}

    static long fusebox(Use use) throws InterruptedException {
        try (Fusebox fusebox = ControlPlane.connectAgent()) {
            return measure(use, name -> {
                Guard guard = fusebox.guard(name).idempotent();
                return work -> () -> guard.call(work::get);
            });
        }
    }

    /** Its three objects, with shared configurations and no registry. */
    static long resilience4j(Use use) throws InterruptedException {
        CircuitBreakerConfig config = Resilience4jSubject.breaker(Scenario.SUCCESS);
        return measure(
                use,
                name -> decorator(
                        Retry.of(name, Resilience4jSubject.RETRY),
                        CircuitBreaker.of(name, config),
                        Bulkhead.of(name, Resilience4jSubject.BULKHEAD)));
    }

    /** The same from registries, whose meters Micrometer keeps. */
    static long resilience4jWithMicrometer(Use use) throws InterruptedException {
        RetryRegistry retries = RetryRegistry.of(Resilience4jSubject.RETRY);
        CircuitBreakerRegistry breakers = CircuitBreakerRegistry.of(Resilience4jSubject.breaker(Scenario.SUCCESS));
        BulkheadRegistry bulkheads = BulkheadRegistry.of(Resilience4jSubject.BULKHEAD);
        MeterRegistry meters = new SimpleMeterRegistry();
        TaggedRetryMetrics.ofRetryRegistry(retries).bindTo(meters);
        TaggedCircuitBreakerMetrics.ofCircuitBreakerRegistry(breakers).bindTo(meters);
        TaggedBulkheadMetrics.ofBulkheadRegistry(bulkheads).bindTo(meters);
        try {
            return measure(
                    use,
                    name -> decorator(retries.retry(name), breakers.circuitBreaker(name), bulkheads.bulkhead(name)));
        } finally {
            Reference.reachabilityFence(List.of(retries, breakers, bulkheads, meters));
        }
    }

    private static UnaryOperator<Supplier<Object>> decorator(Retry retry, CircuitBreaker breaker, Bulkhead bulkhead) {
        return work -> Decorators.ofSupplier(work)
                .withBulkhead(bulkhead)
                .withCircuitBreaker(breaker)
                .withRetry(retry)
                .decorate();
    }

    /** The first batch pays for whatever is made only once. */
    private static long measure(Use use, Function<String, UnaryOperator<Supplier<Object>>> guards)
            throws InterruptedException {
        List<?> first = batch(0, use, guards);
        long before = liveHeap();
        List<?> second = batch(GUARDS, use, guards);
        try {
            return (liveHeap() - before) / GUARDS;
        } finally {
            Reference.reachabilityFence(first);
            Reference.reachabilityFence(second);
        }
    }

    private static List<?> batch(int from, Use use, Function<String, UnaryOperator<Supplier<Object>>> guards) {
        List<UnaryOperator<Supplier<Object>>> made = IntStream.range(from, from + GUARDS)
                .mapToObj(number -> guards.apply(Scenario.SUCCESS.endpoint() + number))
                .toList();
        for (UnaryOperator<Supplier<Object>> guard : made) {
            Supplier<Object> nested = nest(Collections.nCopies(use.callers, guard), new Work(Scenario.SUCCESS));
            for (int call = 0; call < use.calls; call++) {
                var unused = nested.get();
            }
        }
        for (double millis = 4; use == Use.VARIED_LATENCIES && millis < 250; millis *= 1.1) {
            long nanos = (long) (millis * 1e6);
            for (int first = 0; first < GUARDS; first += GUARDS / 3) {
                var unused = nest(made.subList(first, first + GUARDS / 3), () -> pause(nanos))
                        .get();
            }
        }
        return made;
    }

    private static Supplier<Object> nest(List<UnaryOperator<Supplier<Object>>> guards, Supplier<Object> work) {
        Supplier<Object> nested = work;
        for (UnaryOperator<Supplier<Object>> guard : guards) {
            nested = guard.apply(nested);
        }
        return nested;
    }

    private static Object pause(long nanos) {
        LockSupport.parkNanos(nanos);
        return nanos;
    }

    private static long liveHeap() throws InterruptedException {
        Thread.sleep(LONGER_THAN_A_REPORT_MILLIS);
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
