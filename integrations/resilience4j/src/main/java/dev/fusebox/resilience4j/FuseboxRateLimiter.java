package dev.fusebox.resilience4j;

import dev.fusebox.Policy;
import dev.fusebox.RateLimitPolicy;
import dev.fusebox.spi.DecoratedCalls.Ending;
import dev.fusebox.spi.DecoratedRateLimit;
import io.github.resilience4j.ratelimiter.RateLimiter;
import io.github.resilience4j.ratelimiter.RateLimiterConfig;
import io.github.resilience4j.ratelimiter.event.RateLimiterOnDrainedEvent;
import io.github.resilience4j.ratelimiter.event.RateLimiterOnFailureEvent;
import io.github.resilience4j.ratelimiter.event.RateLimiterOnSuccessEvent;
import io.github.resilience4j.ratelimiter.internal.AtomicRateLimiter;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/** Stands in for a rate limiter. It is an {@link AtomicRateLimiter} only because the health indicator asks for one. */
final class FuseboxRateLimiter extends AtomicRateLimiter implements StandIn {
    private static final Kind KIND = Kind.RATE_LIMITER;

    private final AtomicBoolean agentDecided = new AtomicBoolean();
    private final AtomicInteger waiting = new AtomicInteger();
    private final RateLimiter stock;
    private final Circuit circuit;
    private final DecoratedRateLimit agent;

    private final Metrics pushedMetrics = new Metrics() {
        @Override
        public int getNumberOfWaitingThreads() {
            return waiting.get();
        }

        @Override
        public int getAvailablePermissions() {
            return agent.available();
        }
    };

    FuseboxRateLimiter(RateLimiter stock, Circuit circuit) {
        super(stock.getName(), stock.getRateLimiterConfig());
        this.stock = stock;
        this.circuit = circuit;
        this.agent = circuit.endpoint.rateLimit();
    }

    @Override
    public boolean acquirePermission(int permits) {
        if (circuit.counter.isForcedOpenAt(KIND)) {
            return published(false, permits);
        }
        if (!agentDecides()) {
            return counted(stock.acquirePermission(permits));
        }
        waiting.incrementAndGet();
        boolean permitted = agent.acquire(permits);
        waiting.decrementAndGet();
        return published(counted(permitted), permits);
    }

    @Override
    public long reservePermission(int permits) {
        if (circuit.counter.isForcedOpenAt(KIND)) {
            published(false, permits);
            return -1;
        }
        boolean agentDecides = agentDecides();
        long wait = agentDecides ? agent.reserve(permits) : stock.reservePermission(permits);
        counted(wait >= 0);
        if (agentDecides) {
            published(wait >= 0, permits);
        }
        return wait;
    }

    @Override
    public void drainPermissions() {
        if (agentDecides()) {
            agent.take(agent.available());
            Events.publish(getEventPublisher(), () -> new RateLimiterOnDrainedEvent(getName(), 0));
        } else {
            stock.drainPermissions();
        }
    }

    @Override
    public void changeTimeoutDuration(Duration timeout) {
        stock.changeTimeoutDuration(timeout);
        circuit.declare();
    }

    @Override
    public void changeLimitForPeriod(int limit) {
        stock.changeLimitForPeriod(limit);
        circuit.declare();
    }

    @Override
    public RateLimiterConfig getRateLimiterConfig() {
        RateLimiterConfig own = stock.getRateLimiterConfig();
        return circuit.pushed()
                .rateLimit()
                .map(section -> RateLimiterConfig.from(own)
                        .limitForPeriod(section.enabled() ? section.calls() : Integer.MAX_VALUE)
                        .limitRefreshPeriod(section.per())
                        .timeoutDuration(section.maxWait())
                        .build())
                .orElse(own);
    }

    @Override
    public Metrics getMetrics() {
        return agentDecides() ? pushedMetrics : stock.getMetrics();
    }

    @Override
    public AtomicRateLimiterMetrics getDetailedMetrics() {
        return stock instanceof AtomicRateLimiter atomic ? atomic.getDetailedMetrics() : super.getDetailedMetrics();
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
        return Kind.RATE_LIMITER;
    }

    /** A period that no policy can have is scaled to the nearest one, at the same rate. */
    @Override
    public void describe(Policy.Builder policy) {
        RateLimiterConfig own = stock.getRateLimiterConfig();
        Duration period = own.getLimitRefreshPeriod();
        Duration per = Collections.min(List.of(Duration.ofHours(1), Waits.within(Duration.ofMillis(1), period)));
        double calls = (double) own.getLimitForPeriod() * (double) per.toNanos() / (double) period.toNanos();
        Duration timeout = own.getTimeoutDuration();
        policy.rateLimit(RateLimitPolicy.builder((int) Math.max(1, calls))
                .per(per)
                .maxWait(timeout.toMillis() == 0 ? Duration.ZERO : Waits.within(Duration.ZERO, timeout))
                .build());
    }

    @Override
    public Optional<String> inexact() {
        RateLimiterConfig own = stock.getRateLimiterConfig();
        return Optional.of("the rate limit is " + own.getLimitForPeriod() + " calls in "
                        + own.getLimitRefreshPeriod().toMinutes() + " minutes")
                .filter(text -> own.getLimitRefreshPeriod().compareTo(Duration.ofHours(1)) > 0);
    }

    /** The turns that the stock limiter has given in its present period count against a pushed limit. */
    private boolean agentDecides() {
        boolean pushed = circuit.pushed().rateLimit().isPresent();
        if (pushed != agentDecided.get() && agentDecided.compareAndSet(!pushed, pushed) && pushed) {
            agent.take(stock.getRateLimiterConfig().getLimitForPeriod()
                    - stock.getMetrics().getAvailablePermissions());
        }
        return pushed;
    }

    private boolean counted(boolean permitted) {
        if (permitted) {
            circuit.counter.ignored(KIND, null);
        } else {
            circuit.counter.rejected(Ending.RATE_LIMITED);
        }
        return permitted;
    }

    private boolean published(boolean permitted, int permits) {
        Events.publish(
                getEventPublisher(),
                () -> permitted
                        ? new RateLimiterOnSuccessEvent(getName(), permits)
                        : new RateLimiterOnFailureEvent(getName(), permits));
        return permitted;
    }
}
