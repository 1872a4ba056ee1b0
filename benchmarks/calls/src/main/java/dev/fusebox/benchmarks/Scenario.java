package dev.fusebox.benchmarks;

import static dev.fusebox.benchmarks.Library.FAILSAFE;
import static dev.fusebox.benchmarks.Library.FLOOR;
import static dev.fusebox.benchmarks.Library.FUSEBOX;
import static dev.fusebox.benchmarks.Library.RESILIENCE4J;
import static dev.fusebox.benchmarks.Library.RESILIENCE4J_MICROMETER;

import java.util.List;

/** A trivial call through retry, breaker and bulkhead, and the ways in which it is varied. */
@SuppressWarnings("ImmutableEnumChecker") // The list is immutable.
public enum Scenario {
    SUCCESS(
            "Success",
            1,
            FLOOR,
            FUSEBOX,
            RESILIENCE4J,
            RESILIENCE4J_MICROMETER,
            FAILSAFE,
            Library.SENTINEL,
            Library.HYSTRIX),
    TWO_THREADS(
            "Success, 2 threads",
            2,
            FLOOR,
            FUSEBOX,
            RESILIENCE4J,
            RESILIENCE4J_MICROMETER,
            FAILSAFE,
            Library.SENTINEL,
            Library.HYSTRIX),
    JOINED(
            "Resilience4j's decorators",
            1,
            FUSEBOX,
            RESILIENCE4J,
            RESILIENCE4J_MICROMETER,
            Library.RESILIENCE4J_JOINED,
            Library.RESILIENCE4J_PUSHED),
    JOINED_TWO_THREADS(
            "Resilience4j's decorators, 2 threads",
            2,
            FUSEBOX,
            RESILIENCE4J,
            RESILIENCE4J_MICROMETER,
            Library.RESILIENCE4J_JOINED,
            Library.RESILIENCE4J_PUSHED),
    /** To be read beside the same under a fixed bulkhead. */
    ADAPTIVE("With an adaptive bulkhead", 1, FUSEBOX),
    ADAPTIVE_TWO_THREADS("With an adaptive bulkhead, 2 threads", 2, FUSEBOX),
    FIXED("With a fixed bulkhead", 1, FUSEBOX),
    FIXED_TWO_THREADS("With a fixed bulkhead, 2 threads", 2, FUSEBOX),
    EIGHT_THREADS("Success, 8 threads", 8, FUSEBOX, RESILIENCE4J),
    REJECTION("Rejection by an open breaker", 1, FUSEBOX, RESILIENCE4J),
    /** Resilience4j can time out only a future, so the peer is the one that also interrupts a plain call. */
    TIMEOUT("With a timeout", 1, FUSEBOX, FAILSAFE),
    /** The peer has no shadow, and is there for scale. */
    SHADOW("With a shadow", 1, FUSEBOX, RESILIENCE4J),
    /** The failures are not retried, or the backoff would be all that is measured. */
    FAILURES("10% failures", 1, FUSEBOX, RESILIENCE4J),
    TIME_WINDOW("A time window", 1, FUSEBOX, RESILIENCE4J),
    TIME_WINDOW_TWO_THREADS("A time window, 2 threads", 2, FUSEBOX, RESILIENCE4J),
    ASYNC("Asynchronous, with a stage that is complete", 1, FUSEBOX, RESILIENCE4J, RESILIENCE4J_MICROMETER),
    /** The same thread completes the stage once the library has returned, so that no hand-over is measured. */
    ASYNC_PENDING("Asynchronous, with a stage that completes later", 1, FUSEBOX, RESILIENCE4J, RESILIENCE4J_MICROMETER),
    LOOKUP("Looked up by name on each call", 1, FUSEBOX, RESILIENCE4J),
    /** Taking a turn, with no call around it. Each reads the clock once. */
    LIMITER("The rate limiter alone", 1, FUSEBOX, RESILIENCE4J),
    LIMITER_TWO_THREADS("The rate limiter alone, 2 threads", 2, FUSEBOX, RESILIENCE4J),
    /** A guard also times the call and counts its outcome. The peer does neither, with or without its meters. */
    RATE_LIMIT("Only a rate limit", 1, FLOOR, FUSEBOX, RESILIENCE4J, RESILIENCE4J_MICROMETER),
    RATE_LIMIT_TWO_THREADS("Only a rate limit, 2 threads", 2, FLOOR, FUSEBOX, RESILIENCE4J, RESILIENCE4J_MICROMETER),
    /** The peer has no limit for a fleet, and is there for scale. */
    FLEET_LIMIT("Only a fleet's rate limit", 1, FUSEBOX, RESILIENCE4J),
    FLEET_LIMIT_TWO_THREADS("Only a fleet's rate limit, 2 threads", 2, FUSEBOX, RESILIENCE4J),
    STACK("Success with a rate limit", 1, FUSEBOX, RESILIENCE4J, RESILIENCE4J_MICROMETER),
    STACK_TWO_THREADS("Success with a rate limit, 2 threads", 2, FUSEBOX, RESILIENCE4J, RESILIENCE4J_MICROMETER);

    static final int ATTEMPTS = 3;
    static final int WINDOW_CALLS = 100;
    static final int WINDOW_SECONDS = 10;
    static final int CONCURRENCY = 25;
    static final int TIMEOUT_SECONDS = 2;

    /** More than any machine can make, so that no call is rejected. */
    static final int CALLS_A_SECOND = 2_000_000_000;

    final String title;
    final int threads;
    final List<Library> libraries;

    Scenario(String title, int threads, Library... libraries) {
        this.title = title;
        this.threads = threads;
        this.libraries = List.of(libraries);
    }

    boolean hasTimeWindow() {
        return this == TIME_WINDOW || this == TIME_WINDOW_TWO_THREADS;
    }

    boolean isAsync() {
        return this == ASYNC || this == ASYNC_PENDING;
    }

    boolean isAdaptive() {
        return this == ADAPTIVE || this == ADAPTIVE_TWO_THREADS;
    }

    boolean isBareLimiter() {
        return this == LIMITER || this == LIMITER_TWO_THREADS;
    }

    boolean isFleetLimit() {
        return this == FLEET_LIMIT || this == FLEET_LIMIT_TWO_THREADS;
    }

    boolean hasOnlyRateLimit() {
        return isBareLimiter() || isFleetLimit() || this == RATE_LIMIT || this == RATE_LIMIT_TWO_THREADS;
    }

    boolean hasRateLimit() {
        return hasOnlyRateLimit() || this == STACK || this == STACK_TWO_THREADS;
    }

    String endpoint() {
        return name() + "/call";
    }
}
