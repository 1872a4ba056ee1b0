package dev.fusebox.testing;

import dev.fusebox.CircuitState;
import dev.fusebox.Fusebox;
import dev.fusebox.Guard;
import dev.fusebox.Policy;
import dev.fusebox.RateLimitPolicy;
import dev.fusebox.RateLimitedException;
import dev.fusebox.Registration;
import dev.fusebox.Statistics;
import dev.fusebox.Verdict;
import dev.fusebox.spi.AdapterGuard;
import dev.fusebox.spi.PolicySource;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * The real engine with no control plane, on time that moves only when the test says so. A blocking call's backoff or wait for
 * its turn moves it too, and so takes no time. After each test, the policies and overrides that it set are gone, every breaker
 * is closed and every rate limit is unused, so one in a static field can serve an application context that tests share.
 *
 * <pre>{@code
 * @RegisterExtension
 * final FuseboxExtension kit = FuseboxExtension.create();
 * }</pre>
 */
public final class FuseboxExtension implements AfterEachCallback {
    /** More than the largest window. */
    private static final int MOST_FAILURES = 20_001;

    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(1);

    private final ManualTime time = new ManualTime();
    private final List<Registration> overrides = new CopyOnWriteArrayList<>();
    private final Map<String, Long> earlierFallbacks = new ConcurrentHashMap<>();
    private final PolicySource.Controls controls;
    private final Fusebox fusebox;

    private FuseboxExtension(Fusebox.Builder builder) {
        CompletableFuture<PolicySource.Controls> given = new CompletableFuture<>();
        fusebox = builder.timeSource(time).policySource(given::complete).build();
        controls = given.join();
    }

    /** For a service named {@code test}. */
    public static FuseboxExtension create() {
        return of(Fusebox.builder("test"));
    }

    /** With your own service's name, defaults and propagators. The builder must name no control plane. */
    public static FuseboxExtension of(Fusebox.Builder builder) {
        return new FuseboxExtension(builder);
    }

    /** Give this to the code under test. */
    public Fusebox fusebox() {
        return fusebox;
    }

    /** Replaces those that were set before, as a control plane would. */
    public void setPolicies(Policy... policies) {
        controls.setPolicies(List.of(policies));
    }

    /** Rejects the calls to an endpoint or a prefix, with or without a policy, until the result is closed or the test ends. */
    public Registration forceOpen(String endpoint) {
        return untilTheEnd(controls.forceOpen(endpoint));
    }

    /** Fails every attempt at an endpoint or a prefix as a drill does, until the result is closed or the test ends. */
    public Registration injectFailure(String endpoint) {
        return injectFailure(endpoint, 100);
    }

    /** The same for a percentage of the attempts, drawn at random. */
    public Registration injectFailure(String endpoint, double percent) {
        return untilTheEnd(controls.injectFailure(endpoint, percent));
    }

    /** Delays every attempt as a drill does. A blocking call moves time by that much, or up to its timeout. */
    public Registration injectDelay(String endpoint, Duration delay) {
        return injectDelay(endpoint, delay, 100);
    }

    /** The same for a percentage of the attempts, drawn at random. */
    public Registration injectDelay(String endpoint, Duration delay, double percent) {
        return untilTheEnd(controls.injectDelay(endpoint, delay, percent));
    }

    /**
     * Records failures until the breaker opens, so that it goes on to its cool-down and trials as time moves. Each failure
     * takes a turn of the endpoint's rate limit, and time moves on whenever there is none.
     *
     * @throws IllegalStateException if no policy gives the endpoint a breaker that can open
     */
    public void trip(String endpoint) {
        Guard guard = fusebox.guard(endpoint);
        for (int failures = 0; guard.state() != CircuitState.OPEN; failures++) {
            if (failures == MOST_FAILURES
                    || AdapterGuard.of(guard).policy().breaker().isEmpty()) {
                throw new IllegalStateException(
                        endpoint + " has no breaker that can open; set a policy with one, or use forceOpen");
            }
            try {
                guard.acquire().complete(Verdict.FAILURE);
            } catch (RateLimitedException noTurn) {
                advance(noTurn.retryAfter());
                guard.acquire().complete(Verdict.FAILURE);
            }
        }
    }

    /** Runs, on this thread, each cool-down, timeout and asynchronous retry that falls due. */
    public void advance(Duration duration) {
        if (duration.isNegative()) {
            throw new IllegalArgumentException("Time cannot go back, by " + duration);
        }
        time.sleep(duration.toNanos());
    }

    /** How often a fallback has run for the endpoint in this test. */
    public long fallbacks(String endpoint) {
        return fallbacksEver().getOrDefault(endpoint, 0L) - earlierFallbacks.getOrDefault(endpoint, 0L);
    }

    /** Fails unless a fallback has run for the endpoint in this test. */
    public void assertFallbackRan(String endpoint) {
        if (fallbacks(endpoint) == 0) {
            throw new AssertionError("No fallback ran for " + endpoint + ". The endpoints in use are "
                    + new TreeMap<>(fallbacksEver()).keySet());
        }
    }

    @Override
    public void afterEach(ExtensionContext context) {
        overrides.forEach(Registration::close);
        overrides.clear();
        controls.setPolicies(List.of());
        outlastRateLimits();
        controls.reset("*");
        earlierFallbacks.putAll(fallbacksEver());
    }

    private Registration untilTheEnd(Registration override) {
        overrides.add(override);
        return override;
    }

    /** Those of the defaults from code are still there, and only time refills one or ends its pause. */
    private void outlastRateLimits() {
        fusebox.statistics().stream()
                .flatMap(endpoint -> AdapterGuard.of(fusebox.guard(endpoint.endpoint())).policy().rateLimit().stream())
                .map(RateLimitPolicy::per)
                .max(Comparator.naturalOrder())
                .ifPresent(longest -> advance(longest.plus(LONGEST_PAUSE)));
    }

    private Map<String, Long> fallbacksEver() {
        return fusebox.statistics().stream().collect(Collectors.toMap(Statistics::endpoint, Statistics::fallbacks));
    }
}
