package dev.fusebox.resilience4j;

import dev.fusebox.BulkheadPolicy;
import dev.fusebox.Policy;
import dev.fusebox.spi.DecoratedCalls.Ending;
import io.github.resilience4j.bulkhead.Bulkhead;
import io.github.resilience4j.bulkhead.BulkheadConfig;
import io.github.resilience4j.bulkhead.BulkheadFullException;
import io.github.resilience4j.bulkhead.event.BulkheadOnCallFinishedEvent;
import io.github.resilience4j.bulkhead.event.BulkheadOnCallPermittedEvent;
import io.github.resilience4j.bulkhead.event.BulkheadOnCallRejectedEvent;
import io.github.resilience4j.core.EventPublisher;
import io.github.resilience4j.core.exception.AcquirePermissionCancelledException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** Stands in for a semaphore bulkhead. */
final class FuseboxBulkhead implements Bulkhead, StandIn {
    /** Resilience4j lets any number of calls wait. */
    private static final int ANY_NUMBER = 1_000_000;

    private final Bulkhead stock;
    private final Circuit circuit;
    private final PushedPermits permits;

    private final Metrics metrics = new Metrics() {
        @Override
        public int getAvailableConcurrentCalls() {
            return circuit.pushed().bulkhead().isEmpty()
                    ? stock.getMetrics().getAvailableConcurrentCalls()
                    : Math.max(0, getMaxAllowedConcurrentCalls() - permits.running());
        }

        @Override
        public int getMaxAllowedConcurrentCalls() {
            return getBulkheadConfig().getMaxConcurrentCalls();
        }
    };

    FuseboxBulkhead(Bulkhead stock, Circuit circuit) {
        this.stock = stock;
        this.circuit = circuit;
        Metrics own = stock.getMetrics();
        this.permits = new PushedPermits(
                () -> own.getMaxAllowedConcurrentCalls() - own.getAvailableConcurrentCalls(),
                () -> circuit.pushed().bulkhead(),
                circuit.endpoint::adaptiveLimit);
    }

    @Override
    public boolean tryAcquirePermission() {
        boolean forced = circuit.counter.isForcedOpenAt(Kind.BULKHEAD);
        Optional<BulkheadPolicy> section = circuit.pushed().bulkhead();
        boolean permitted =
                !forced && (section.isEmpty() ? stock.tryAcquirePermission() : permits.tryAcquire(section.get()));
        if (permitted) {
            circuit.counter.running(permits.running());
        } else if (!forced) {
            circuit.counter.rejected(Ending.BULKHEAD_FULL);
        }
        if (forced || section.isPresent()) {
            Events.publish(
                    getEventPublisher(),
                    () -> permitted
                            ? new BulkheadOnCallPermittedEvent(getName())
                            : new BulkheadOnCallRejectedEvent(getName()));
        }
        return permitted;
    }

    @Override
    public void acquirePermission() {
        if (!tryAcquirePermission()) {
            throw Thread.currentThread().isInterrupted()
                    ? new AcquirePermissionCancelledException()
                    : BulkheadFullException.createBulkheadFullException(stock);
        }
    }

    @Override
    public void releasePermission() {
        if (!permits.release()) {
            stock.releasePermission();
            permits.wakeNext();
        }
    }

    @Override
    public void onComplete() {
        circuit.counter.ignored(Kind.BULKHEAD, null);
        if (permits.release()) {
            Events.publish(getEventPublisher(), () -> new BulkheadOnCallFinishedEvent(getName()));
            return;
        }
        try {
            stock.onComplete();
        } finally {
            permits.wakeNext();
        }
    }

    @Override
    public void changeConfig(BulkheadConfig config) {
        stock.changeConfig(config);
        circuit.declare();
    }

    @Override
    public BulkheadConfig getBulkheadConfig() {
        BulkheadConfig own = stock.getBulkheadConfig();
        return circuit.pushed()
                .bulkhead()
                .map(section -> BulkheadConfig.from(own)
                        .maxConcurrentCalls(
                                section.enabled()
                                        ? Math.min(section.maxConcurrent(), circuit.endpoint.adaptiveLimit())
                                        : Integer.MAX_VALUE)
                        .maxWaitDuration(section.maxWait())
                        .build())
                .orElse(own);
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
    public String toString() {
        return stock.toString();
    }

    @Override
    public Circuit circuit() {
        return circuit;
    }

    @Override
    public Kind kind() {
        return Kind.BULKHEAD;
    }

    @Override
    public Optional<String> inexact() {
        return Optional.of("the bulkhead admits no call")
                .filter(text -> stock.getBulkheadConfig().getMaxConcurrentCalls() == 0);
    }

    @Override
    public void describe(Policy.Builder policy) {
        BulkheadConfig own = stock.getBulkheadConfig();
        BulkheadPolicy.Builder section = BulkheadPolicy.builder(Math.max(1, own.getMaxConcurrentCalls()));
        if (own.getMaxWaitDuration().toMillis() > 0) {
            section.maxWait(Waits.within(Duration.ZERO, own.getMaxWaitDuration()))
                    .maxQueue(ANY_NUMBER);
        }
        policy.bulkhead(section.build());
    }
}
