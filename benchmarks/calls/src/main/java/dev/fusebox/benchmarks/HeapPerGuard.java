package dev.fusebox.benchmarks;

import dev.fusebox.Fusebox;
import dev.fusebox.Guard;
import io.github.resilience4j.bulkhead.Bulkhead;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import io.github.resilience4j.decorators.Decorators;
import io.github.resilience4j.retry.Retry;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** How much the live heap grows for each guard that has been used. Calls inside each other stand for concurrent ones. */
final class HeapPerGuard {
    private static final int GUARDS = 900;
    private static final long LONGER_THAN_A_REPORT_MILLIS = 7000;

    private HeapPerGuard() {}

    static long fusebox(int callers) throws InterruptedException {
        try (Fusebox fusebox = ControlPlane.connectAgent()) {
            return measure(callers, name -> {
                Guard guard = fusebox.guard(name).idempotent();
                return work -> () -> guard.call(work::get);
            });
        }
    }

    /** Its three objects, with shared configurations and no registry. */
    static long resilience4j(int callers) throws InterruptedException {
        CircuitBreakerConfig config = Resilience4jSubject.breaker(Scenario.SUCCESS);
        return measure(callers, name -> {
            Retry retry = Retry.of(name, Resilience4jSubject.RETRY);
            CircuitBreaker breaker = CircuitBreaker.of(name, config);
            Bulkhead bulkhead = Bulkhead.of(name, Resilience4jSubject.BULKHEAD);
            return work -> Decorators.ofSupplier(work)
                    .withBulkhead(bulkhead)
                    .withCircuitBreaker(breaker)
                    .withRetry(retry)
                    .decorate();
        });
    }

    /** The first batch pays for whatever is made only once. */
    private static long measure(int callers, Function<String, UnaryOperator<Supplier<Object>>> guards)
            throws InterruptedException {
        List<?> first = batch(0, callers, guards);
        long before = liveHeap();
        List<?> second = batch(GUARDS, callers, guards);
        try {
            return (liveHeap() - before) / GUARDS;
        } finally {
            Reference.reachabilityFence(first);
            Reference.reachabilityFence(second);
        }
    }

    private static List<?> batch(int from, int callers, Function<String, UnaryOperator<Supplier<Object>>> guards) {
        List<UnaryOperator<Supplier<Object>>> made = IntStream.range(from, from + GUARDS)
                .mapToObj(number -> guards.apply(Scenario.SUCCESS.endpoint() + number))
                .toList();
        for (UnaryOperator<Supplier<Object>> guard : made) {
            Supplier<Object> nested = new Work(false);
            for (int caller = 0; caller < callers; caller++) {
                nested = guard.apply(nested);
            }
            for (int call = 0; call < Scenario.WINDOW_CALLS; call++) {
                var unused = nested.get();
            }
        }
        return made;
    }

    private static long liveHeap() throws InterruptedException {
        Thread.sleep(LONGER_THAN_A_REPORT_MILLIS);
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
