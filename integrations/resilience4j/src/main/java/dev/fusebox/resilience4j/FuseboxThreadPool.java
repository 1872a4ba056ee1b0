package dev.fusebox.resilience4j;

import dev.fusebox.BulkheadPolicy;
import dev.fusebox.Policy;
import dev.fusebox.spi.DecoratedCalls.Ending;
import io.github.resilience4j.bulkhead.BulkheadFullException;
import io.github.resilience4j.bulkhead.ThreadPoolBulkhead;
import io.github.resilience4j.bulkhead.ThreadPoolBulkheadConfig;
import io.github.resilience4j.bulkhead.event.BulkheadOnCallFinishedEvent;
import io.github.resilience4j.bulkhead.event.BulkheadOnCallPermittedEvent;
import io.github.resilience4j.bulkhead.event.BulkheadOnCallRejectedEvent;
import io.github.resilience4j.core.ContextPropagator;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Stands in for a thread-pool bulkhead. Calls that are still in the stock pool count against a pushed limit too. */
final class FuseboxThreadPool implements ThreadPoolBulkhead, StandIn {
    private static final Kind KIND = Kind.THREAD_POOL;

    /** Resilience4j lets a call wait in its queue for any time. */
    private static final Duration ANY_TIME = Duration.ofHours(1);

    private final AtomicInteger runningInStock = new AtomicInteger();

    /** Those that run or wait. */
    private final AtomicInteger inPushedPool = new AtomicInteger();

    private final ThreadPoolBulkhead stock;
    private final Circuit circuit;
    private final PushedPool pool;

    FuseboxThreadPool(ThreadPoolBulkhead stock, Circuit circuit) {
        this.stock = stock;
        this.circuit = circuit;
        this.pool = new PushedPool(stock.getName());
    }

    @Override
    public <T> CompletionStage<T> submit(Callable<T> task) {
        if (circuit.counter.isForcedOpenAt(KIND)) {
            throw rejection();
        }
        Optional<BulkheadPolicy> section = section();
        try {
            CompletionStage<T> stage =
                    section.isEmpty() ? stock.submit(inStock(counted(task))) : submit(counted(task), section.get());
            circuit.counter.running(inPushedPool.get() + inStock());
            return stage;
        } catch (BulkheadFullException e) {
            circuit.counter.rejected(Ending.BULKHEAD_FULL);
            throw e;
        }
    }

    @Override
    public CompletionStage<@Nullable Void> submit(Runnable task) {
        return submit(Executors.<@Nullable Void>callable(task, null));
    }

    @Override
    public ThreadPoolBulkheadConfig getBulkheadConfig() {
        ThreadPoolBulkheadConfig own = stock.getBulkheadConfig();
        if (section().isEmpty()) {
            return own;
        }
        Metrics pushed = getMetrics();
        return ThreadPoolBulkheadConfig.custom()
                .coreThreadPoolSize(pushed.getCoreThreadPoolSize())
                .maxThreadPoolSize(pushed.getCoreThreadPoolSize())
                .queueCapacity(pushed.getQueueCapacity())
                .contextPropagator(own.getContextPropagator().toArray(ContextPropagator<?>[]::new))
                .writableStackTraceEnabled(own.isWritableStackTraceEnabled())
                .build();
    }

    @Override
    public Metrics getMetrics() {
        Optional<BulkheadPolicy> section = section();
        section.ifPresent(pool::follow);
        return section.isEmpty() ? stock.getMetrics() : pool;
    }

    @Override
    public void close() throws Exception {
        pool.executor.shutdown();
        stock.close();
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
    public ThreadPoolBulkheadEventPublisher getEventPublisher() {
        return stock.getEventPublisher();
    }

    @Override
    public String toString() {
        return stock.toString();
    }

    @Override
    public Circuit circuit() {
        return circuit;
    }

    @Override
    public Kind kind() {
        return Kind.THREAD_POOL;
    }

    @Override
    public void describe(Policy.Builder policy) {
        ThreadPoolBulkheadConfig own = stock.getBulkheadConfig();
        BulkheadPolicy.Builder section = BulkheadPolicy.builder(own.getMaxThreadPoolSize());
        if (own.getQueueCapacity() > 0) {
            section.maxWait(ANY_TIME).maxQueue(own.getQueueCapacity());
        }
        policy.bulkhead(section.build());
    }

    private Optional<BulkheadPolicy> section() {
        return circuit.hasSemaphore() ? Optional.empty() : circuit.pushed().bulkhead();
    }

    private <T> Callable<T> counted(Callable<T> task) {
        return () -> {
            long started = System.nanoTime();
            try {
                T result = task.call();
                circuit.counter.succeeded(KIND, System.nanoTime() - started);
                return result;
            } catch (Exception e) {
                circuit.counter.failed(KIND, e, System.nanoTime() - started);
                throw e;
            }
        };
    }

    private <T> Callable<T> inStock(Callable<T> task) {
        return () -> {
            runningInStock.incrementAndGet();
            try {
                return task.call();
            } finally {
                runningInStock.decrementAndGet();
            }
        };
    }

    private int inStock() {
        return runningInStock.get() + stock.getMetrics().getQueueDepth();
    }

    /** A call that has waited for longer than {@code maxWait} is rejected when it gets a thread. */
    private <T> CompletionStage<T> submit(Callable<T> task, BulkheadPolicy section) {
        long room = pool.follow(section);
        int count = inPushedPool.incrementAndGet() + inStock();
        if (count > room) {
            inPushedPool.decrementAndGet();
            return start(() -> run(task), this::overflow);
        }
        boolean waits = count > pool.getCoreThreadPoolSize();
        long deadline = System.nanoTime() + section.maxWait().toNanos();
        return start(
                () -> {
                    try {
                        if (waits && System.nanoTime() - deadline > 0) {
                            circuit.counter.rejected(Ending.BULKHEAD_FULL);
                            throw rejection();
                        }
                        return run(task);
                    } finally {
                        inPushedPool.decrementAndGet();
                    }
                },
                pool.executor);
    }

    /** The service's own handler decides, unless it would drop a call that has been admitted. */
    private void overflow(Runnable task) {
        RejectedExecutionHandler handler = stock.getBulkheadConfig().getRejectedExecutionHandler();
        if (handler instanceof ThreadPoolExecutor.DiscardOldestPolicy) {
            throw new RejectedExecutionException();
        }
        handler.rejectedExecution(task, pool.executor);
    }

    private <T> CompletionStage<T> start(Supplier<T> work, Executor executor) {
        try {
            return CompletableFuture.supplyAsync(
                            ContextPropagator.decorateSupplier(
                                    stock.getBulkheadConfig().getContextPropagator(), work),
                            executor)
                    .copy();
        } catch (RejectedExecutionException e) {
            throw rejection();
        }
    }

    private <T> T run(Callable<T> task) {
        Events.publish(getEventPublisher(), () -> new BulkheadOnCallPermittedEvent(getName()));
        try {
            return task.call();
        } catch (Exception e) {
            throw e instanceof CompletionException wrapped ? wrapped : new CompletionException(e);
        } finally {
            Events.publish(getEventPublisher(), () -> new BulkheadOnCallFinishedEvent(getName()));
        }
    }

    private BulkheadFullException rejection() {
        Events.publish(getEventPublisher(), () -> new BulkheadOnCallRejectedEvent(getName()));
        return BulkheadFullException.createBulkheadFullException(stock);
    }
}
