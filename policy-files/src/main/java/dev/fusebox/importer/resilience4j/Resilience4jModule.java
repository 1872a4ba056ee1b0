package dev.fusebox.importer.resilience4j;

import dev.fusebox.importer.settings.SpringEnvironment;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The modules of Resilience4j that Fusebox has a section for. */
enum Resilience4jModule {
    BREAKER("circuitbreaker"),
    RETRY("retry"),
    BULKHEAD("bulkhead"),
    POOL("thread-pool-bulkhead"),
    TIME_LIMITER("timelimiter"),
    RATE_LIMITER("ratelimiter");

    final String prefix;

    Resilience4jModule(String prefix) {
        this.prefix = prefix;
    }

    static Optional<Resilience4jModule> named(String name) {
        return Stream.of(values())
                .filter(part -> SpringEnvironment.relaxed(part.prefix).equals(SpringEnvironment.relaxed(name)))
                .findFirst();
    }

    /** The older name of {@code instances}. */
    Optional<String> instancesAlias() {
        return switch (this) {
            case TIME_LIMITER -> Optional.empty();
            case RATE_LIMITER -> Optional.of("limiters");
            default -> Optional.of("backends");
        };
    }

    Optional<Key<?>> key(String name) {
        String relaxed = SpringEnvironment.relaxed(name);
        return keys().stream()
                .filter(key -> key.name().equalsIgnoreCase(relaxed))
                .findFirst();
    }

    List<Key<?>> keys() {
        return switch (this) {
            case BREAKER ->
                List.of(
                        Keys.BASE_CONFIG,
                        Keys.FAILURE_RATE,
                        Keys.SLOW_RATE,
                        Keys.SLOW_AFTER,
                        Keys.WINDOW_TYPE,
                        Keys.WINDOW_SIZE,
                        Keys.MINIMUM_CALLS,
                        Keys.OPEN_WAIT,
                        Keys.OPEN_CAP,
                        Keys.EXPONENTIAL,
                        Keys.MULTIPLIER,
                        Keys.RANDOMIZED,
                        Keys.FACTOR,
                        Keys.PERMITTED,
                        Keys.HALF_OPEN_WAIT,
                        Keys.AFTER_HALF_OPEN,
                        Keys.AUTOMATIC,
                        Keys.INITIAL_STATE,
                        Keys.RECORDED,
                        Keys.IGNORED,
                        Keys.CLOSED_RING,
                        Keys.HALF_OPEN_RING);
            case RETRY ->
                List.of(
                        Keys.BASE_CONFIG,
                        Keys.ATTEMPTS,
                        Keys.OLD_ATTEMPTS,
                        Keys.RETRY_WAIT,
                        Keys.RETRY_CAP,
                        Keys.EXPONENTIAL,
                        Keys.MULTIPLIER,
                        Keys.RANDOMIZED,
                        Keys.FACTOR,
                        Keys.RETRIED,
                        Keys.IGNORED);
            case BULKHEAD -> List.of(Keys.BASE_CONFIG, Keys.CONCURRENT_CALLS, Keys.PERMIT_WAIT);
            case POOL -> List.of(Keys.BASE_CONFIG, Keys.MAX_THREADS, Keys.CORE_THREADS, Keys.QUEUE);
            case TIME_LIMITER -> List.of(Keys.BASE_CONFIG, Keys.TIMEOUT, Keys.CANCEL);
            case RATE_LIMITER -> List.of(Keys.BASE_CONFIG, Keys.LIMIT, Keys.PERIOD, Keys.TURN_WAIT);
        };
    }
}
