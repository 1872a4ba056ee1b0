package dev.fusebox.importer.resilience4j;

import dev.fusebox.internal.format.Durations;
import java.time.Duration;
import java.util.List;

/** The properties that bear on a policy. */
final class Keys {
    private static final Duration MILLISECOND = Duration.ofMillis(1);
    private static final int ANY = Integer.MIN_VALUE;

    /** What the pools' defaults are taken to be. In Resilience4j they depend on the machine. */
    static final int PROCESSORS = 8;

    static final Key<String> BASE_CONFIG = Key.text("baseConfig");
    static final Key<List<String>> IGNORED = Key.classes("ignoreExceptions");
    static final Key<Boolean> EXPONENTIAL = Key.flag("enableExponentialBackoff", false);
    static final Key<Double> MULTIPLIER =
            Key.number("exponentialBackoffMultiplier", 1.5, "a number above 0", value -> value > 0);
    static final Key<Boolean> RANDOMIZED = Key.flag("enableRandomizedWait", false);
    static final Key<Double> FACTOR =
            Key.number("randomizedWaitFactor", 0.5, "a number from 0 to below 1", value -> value >= 0 && value < 1);

    static final Key<Double> FAILURE_RATE = Key.percent("failureRateThreshold", 50);
    static final Key<Double> SLOW_RATE = Key.percent("slowCallRateThreshold", 100);
    static final Key<Duration> SLOW_AFTER =
            Key.duration("slowCallDurationThreshold", Duration.ofMinutes(1), Duration.ofNanos(1));
    static final Key<String> WINDOW_TYPE = Key.choice("slidingWindowType", "COUNT_BASED", "TIME_BASED");
    static final Key<Integer> WINDOW_SIZE = Key.whole("slidingWindowSize", 100, 1);
    static final Key<Integer> MINIMUM_CALLS = Key.whole("minimumNumberOfCalls", 100, 1);
    static final Key<Duration> OPEN_WAIT = Key.duration("waitDurationInOpenState", Duration.ofMinutes(1), MILLISECOND);
    static final Key<Duration> OPEN_CAP =
            Key.duration("exponentialMaxWaitDurationInOpenState", Durations.UNLIMITED, MILLISECOND);
    static final Key<Integer> PERMITTED = Key.whole("permittedNumberOfCallsInHalfOpenState", 10, 1);
    static final Key<Duration> HALF_OPEN_WAIT =
            Key.duration("maxWaitDurationInHalfOpenState", Duration.ZERO, Duration.ZERO);
    static final Key<String> AFTER_HALF_OPEN = Key.choice("transitionToStateAfterWaitDuration", "OPEN", "CLOSED");
    static final Key<Boolean> AUTOMATIC = Key.flag("automaticTransitionFromOpenToHalfOpenEnabled", false);
    static final Key<String> INITIAL_STATE =
            Key.choice("initialState", "CLOSED", "OPEN", "HALF_OPEN", "DISABLED", "METRICS_ONLY", "FORCED_OPEN");
    static final Key<List<String>> RECORDED = Key.classes("recordExceptions");
    static final Key<Integer> CLOSED_RING = Key.whole("ringBufferSizeInClosedState", 100, 1);
    static final Key<Integer> HALF_OPEN_RING = Key.whole("ringBufferSizeInHalfOpenState", 10, 1);

    static final Key<Integer> ATTEMPTS = Key.whole("maxAttempts", 3, 1);
    static final Key<Integer> OLD_ATTEMPTS = Key.whole("maxRetryAttempts", 3, 1);
    static final Key<Duration> RETRY_WAIT = Key.duration("waitDuration", Duration.ofMillis(500), Duration.ZERO);
    static final Key<Duration> RETRY_CAP =
            Key.duration("exponentialMaxWaitDuration", Durations.UNLIMITED, Duration.ZERO);
    static final Key<List<String>> RETRIED = Key.classes("retryExceptions");

    static final Key<Integer> CONCURRENT_CALLS = Key.whole("maxConcurrentCalls", 25, 1);
    static final Key<Duration> PERMIT_WAIT = Key.duration("maxWaitDuration", Duration.ZERO, Duration.ZERO);

    static final Key<Integer> MAX_THREADS = Key.whole("maxThreadPoolSize", PROCESSORS, ANY);
    static final Key<Integer> CORE_THREADS = Key.whole("coreThreadPoolSize", PROCESSORS - 1, ANY);
    static final Key<Integer> QUEUE = Key.whole("queueCapacity", 100, ANY);

    static final Key<Duration> TIMEOUT = Key.duration("timeoutDuration", Duration.ofSeconds(1), Duration.ZERO);
    static final Key<Boolean> CANCEL = Key.flag("cancelRunningFuture", true);

    static final Key<Integer> LIMIT = Key.whole("limitForPeriod", 50, 1);
    static final Key<Duration> PERIOD = Key.duration("limitRefreshPeriod", Duration.ofNanos(500), Duration.ofNanos(1));
    static final Key<Duration> TURN_WAIT = Key.duration("timeoutDuration", Duration.ofSeconds(5), Duration.ZERO);

    private Keys() {}
}
