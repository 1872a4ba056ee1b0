package dev.fusebox;

import dev.fusebox.internal.format.RetryAfter;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a result or an exception means for the breaker and for retries. Immutable. */
public final class Verdict {
    /** Counts as a success. An exception judged so still reaches the caller, with no retry and no fallback. */
    public static final Verdict SUCCESS = new Verdict("SUCCESS", null);

    /** Counts as a failure, and may be retried. */
    public static final Verdict FAILURE = new Verdict("FAILURE", null);

    /** Counts as a failure, and is not retried. */
    public static final Verdict PERMANENT_FAILURE = new Verdict("PERMANENT_FAILURE", null);

    /** Counts as nothing, and gets no retry and no fallback. */
    public static final Verdict IGNORED = new Verdict("IGNORED", null);

    private final String name;
    private final @Nullable Duration delay;

    private final boolean overload;

    private Verdict(String name, @Nullable Duration delay) {
        this(name, delay, false);
    }

    private Verdict(String name, @Nullable Duration delay, boolean overload) {
        this.name = name;
        this.delay = delay;
        this.overload = overload;
    }

    /**
     * A failure whose retry waits at least this long, and never less than the backoff. If that is more than the policy's {@code maxDelay},
     * there is no retry. A negative delay is disregarded.
     */
    public static Verdict retryAfter(Duration delay) {
        return delay.isNegative() ? FAILURE : new Verdict(FAILURE.name, delay);
    }

    /**
     * As {@link #retryAfter}, for the value of an HTTP {@code Retry-After} header: seconds, or a date such as {@code Sun, 06
     * Nov 1994 08:49:37 GMT}. With null, nonsense or a date that has passed, it is a plain {@link #FAILURE}.
     */
    public static Verdict retryAfterHeader(@Nullable String value) {
        return Optional.ofNullable(value)
                .flatMap(header -> RetryAfter.delay(header, Instant.now()))
                .map(Verdict::retryAfter)
                .orElse(FAILURE);
    }

    /**
     * The same failure, from a dependency that says it has too many calls, as with HTTP's 429. That cuts an adaptive bulkhead. It
     * makes no difference to the breaker, to retries or to {@link #equals}.
     */
    public Verdict asOverload() {
        return new Verdict(name, delay, true);
    }

    public boolean isOverload() {
        return overload;
    }

    /** The delay given to {@link #retryAfter}. */
    public Optional<Duration> retryDelay() {
        return Optional.ofNullable(delay);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof Verdict that && name.equals(that.name) && Objects.equals(delay, that.delay));
    }

    @Override
    public int hashCode() {
        return Objects.hash(name, delay);
    }

    @Override
    public String toString() {
        return delay == null ? name : "retryAfter(" + delay + ")";
    }
}
