package dev.fusebox.proof;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.CircuitState;
import dev.fusebox.Verdict;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig.SlidingWindowType;
import io.github.resilience4j.core.IntervalFunction;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;

/** Resilience4j's breaker, set up like one of our policies, on fake time. */
final class Resilience4jCircuit implements Circuit {
    private record Permit(Instant started, long period) {}

    final CircuitBreaker breaker;

    private final boolean bridged;
    private final List<Permit> permits = new ArrayList<>();
    private Instant now = Instant.EPOCH;
    private long period;

    private Resilience4jCircuit(BreakerPolicy policy, boolean bridged) {
        this.bridged = bridged;
        breaker = CircuitBreaker.of("payments", configure(policy));
        breaker.getEventPublisher().onStateTransition(event -> period++).onReset(event -> period++);
    }

    private Resilience4jCircuit() {
        bridged = false;
        breaker = CircuitBreaker.ofDefaults("payments");
    }

    /** It keeps the real clock, which only the cool-down reads. */
    static Resilience4jCircuit withItsDefaults() {
        return new Resilience4jCircuit();
    }

    static Resilience4jCircuit asItComes(BreakerPolicy policy) {
        return new Resilience4jCircuit(policy, false);
    }

    /** Bridges the three intended differences that nearly every sequence would meet. Each is marked below. */
    static Resilience4jCircuit bridged(BreakerPolicy policy) {
        return new Resilience4jCircuit(policy, true);
    }

    @Override
    public boolean acquire() {
        return breaker.tryAcquirePermission() && permits.add(new Permit(now, period));
    }

    @Override
    public void complete(int index, Verdict verdict) {
        if (permits.isEmpty()) {
            return;
        }
        Permit permit = permits.remove(Math.floorMod(index, permits.size()));
        // It would count an outcome from before its last transition.
        if (bridged && permit.period() != period) {
            return;
        }
        long nanos = Duration.between(permit.started(), now).toNanos();
        if (verdict.equals(Verdict.IGNORED)) {
            breaker.releasePermission();
        } else if (verdict.equals(Verdict.SUCCESS)) {
            breaker.onSuccess(nanos, NANOSECONDS);
        } else {
            breaker.onError(nanos, NANOSECONDS, new IOException());
        }
    }

    @Override
    public boolean call(Exception thrown) {
        if (!breaker.tryAcquirePermission()) {
            return false;
        }
        if (thrown == null) {
            breaker.onSuccess(0, NANOSECONDS);
        } else {
            breaker.onError(0, NANOSECONDS, thrown);
        }
        return true;
    }

    @Override
    public void advance(Duration duration) {
        now = now.plus(duration);
        // It would stay open until the next call.
        if (bridged && state() == CircuitState.OPEN && breaker.tryAcquirePermission()) {
            breaker.releasePermission();
        }
    }

    @Override
    public void reset() {
        breaker.reset();
    }

    @Override
    public CircuitState state() {
        return CircuitState.valueOf(breaker.getState().name());
    }

    private CircuitBreakerConfig configure(BreakerPolicy policy) {
        InstantSource clock = () -> now;
        IntervalFunction coolDown = IntervalFunction.ofExponentialBackoff(
                policy.openFor(), policy.openForMultiplier(), policy.openForMax());
        List<String> recorded = policy.recordExceptions();
        return CircuitBreakerConfig.custom()
                .clock(clock.withZone(ZoneOffset.UTC))
                .failureRateThreshold((float) policy.failureRatePercent())
                .slowCallDurationThreshold(policy.slowAfter().orElse(Duration.ofDays(365)))
                .slowCallRateThreshold((float) policy.slowRatePercent())
                .slidingWindow(
                        policy.windowTime().map(time -> (int) time.toSeconds()).orElse(policy.windowCalls()),
                        policy.minimumCalls(),
                        policy.windowTime().isPresent() ? SlidingWindowType.TIME_BASED : SlidingWindowType.COUNT_BASED)
                .permittedNumberOfCallsInHalfOpenState(policy.probes())
                // It would still reject at the very instant when the cool-down ends.
                .waitIntervalFunctionInOpenState(round -> coolDown.apply(round) - (bridged ? 1 : 0))
                .recordException(thrown -> recorded.isEmpty() || ModelCircuit.isAmong(thrown, recorded))
                .ignoreException(thrown -> ModelCircuit.isAmong(thrown, policy.ignoreExceptions()))
                .build();
    }
}
