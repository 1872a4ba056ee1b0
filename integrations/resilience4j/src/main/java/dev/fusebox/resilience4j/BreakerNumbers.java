package dev.fusebox.resilience4j;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.Policy;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig.SlidingWindowType;
import io.github.resilience4j.core.IntervalFunction;
import java.time.Duration;
import java.util.Optional;

/** Turns a breaker's configuration into a section, and back. */
final class BreakerNumbers {
    private static final Duration MILLISECOND = Duration.ofMillis(1);
    private static final int MOST_CALLS = 10_000;
    private static final int MOST_SECONDS = 3600;

    private BreakerNumbers() {}

    static BreakerPolicy sectionOf(CircuitBreakerConfig config) {
        IntervalFunction coolDown = config.getWaitIntervalFunctionInOpenState();
        Waits waits = Waits.of(
                (Waits.isStock(coolDown)
                                ? coolDown
                                : CircuitBreakerConfig.ofDefaults().getWaitIntervalFunctionInOpenState())::apply);
        Duration halfOpen = config.getMaxWaitDurationInHalfOpenState();
        int trials = Math.min(config.getPermittedNumberOfCallsInHalfOpenState(), config.getMinimumNumberOfCalls());
        BreakerPolicy.Builder section = BreakerPolicy.builder()
                .failureRatePercent(percent(config.getFailureRateThreshold()))
                .slowAfter(Waits.within(MILLISECOND, config.getSlowCallDurationThreshold()))
                .slowRatePercent(percent(config.getSlowCallRateThreshold()))
                .openFor(Waits.within(MILLISECOND, waits.first()))
                .probes(Math.min(MOST_CALLS, trials))
                .probeTimeout(halfOpen.isZero() ? Policy.UNLIMITED : Waits.within(MILLISECOND, halfOpen))
                .counts(BreakerPolicy.Counts.ATTEMPTS)
                .countBulkheadRejections(true);
        if (waits.multiplier() > 1) {
            section.openForMultiplier(waits.multiplier()).openForMax(waits.longest());
        }
        if (waits.jitterPercent() > 0) {
            section.openForJitterPercent(waits.jitterPercent());
        }
        if (config.getSlidingWindowType() == SlidingWindowType.TIME_BASED) {
            return section.windowTime(Duration.ofSeconds(Math.min(MOST_SECONDS, config.getSlidingWindowSize())))
                    .minimumCalls(config.getMinimumNumberOfCalls())
                    .build();
        }
        int window = Math.min(MOST_CALLS, config.getSlidingWindowSize());
        return section.windowCalls(window)
                .windowIdle(Policy.UNLIMITED)
                .minimumCalls(Math.min(window, config.getMinimumNumberOfCalls()))
                .build();
    }

    static Optional<String> inexact(CircuitBreakerConfig config) {
        if (!Waits.isStock(config.getWaitIntervalFunctionInOpenState())) {
            return Optional.of("the breaker's cool-down is computed by the service's code");
        }
        int most = config.getSlidingWindowType() == SlidingWindowType.TIME_BASED ? MOST_SECONDS : MOST_CALLS;
        return Optional.of("the breaker's window is " + config.getSlidingWindowSize())
                .filter(text -> config.getSlidingWindowSize() > most);
    }

    /** For those who read it, such as the actuator. Nothing runs on it. */
    static CircuitBreakerConfig configOf(BreakerPolicy section, CircuitBreakerConfig own) {
        return CircuitBreakerConfig.from(own)
                .failureRateThreshold((float) section.failureRatePercent())
                .slowCallRateThreshold((float) section.slowRatePercent())
                .slowCallDurationThreshold(section.slowAfter().orElse(Policy.UNLIMITED))
                .slidingWindowType(
                        section.windowTime().isPresent() ? SlidingWindowType.TIME_BASED : SlidingWindowType.COUNT_BASED)
                .slidingWindowSize(
                        section.windowTime().map(time -> (int) time.toSeconds()).orElse(section.windowCalls()))
                .minimumNumberOfCalls(section.minimumCalls())
                .permittedNumberOfCallsInHalfOpenState(section.probes())
                .waitDurationInOpenState(section.openFor())
                .build();
    }

    /** By way of its digits, so that 33.3 does not become 33.29999923706055. */
    private static double percent(float given) {
        return Math.max(1, Double.parseDouble(Float.toString(given)));
    }
}
