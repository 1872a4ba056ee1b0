package dev.fusebox.internal.timeout;

import dev.fusebox.CallTimeoutException;
import dev.fusebox.TimeoutPolicy;
import dev.fusebox.internal.format.Durations;
import dev.fusebox.internal.policy.ResolvedPolicy.Sourced;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An endpoint's timeout section, in nanoseconds. Immutable. */
public final class TimeoutStage {
    public static final long NO_LIMIT = Long.MAX_VALUE;

    private final String endpoint;
    private final long perAttempt;
    private final long total;

    public TimeoutStage(String endpoint, @Nullable Sourced<TimeoutPolicy> section) {
        Optional<TimeoutPolicy> given = Optional.ofNullable(section).map(Sourced::section);
        this.endpoint = endpoint;
        this.perAttempt =
                given.flatMap(TimeoutPolicy::perAttempt).map(Duration::toNanos).orElse(NO_LIMIT);
        this.total = given.flatMap(TimeoutPolicy::total).map(Duration::toNanos).orElse(NO_LIMIT);
    }

    /** What is left of the total timeout. */
    public long remaining(long callStarted, long now) {
        return total == NO_LIMIT ? NO_LIMIT : total - (now - callStarted);
    }

    /** The default from code applies only where the policy has no timeout of either kind. */
    public long perAttempt(long byDefault) {
        return shortest() == NO_LIMIT ? byDefault : perAttempt;
    }

    public long total() {
        return total;
    }

    public long shortest() {
        return Math.min(perAttempt, total);
    }

    /** Zero if there is none. */
    public long longest() {
        return Math.max(perAttempt == NO_LIMIT ? 0 : perAttempt, total == NO_LIMIT ? 0 : total);
    }

    /** For a call whose total timeout passed before an attempt could begin. */
    public CallTimeoutException rejection() {
        String message =
                endpoint + " could not start within its total timeout of " + Durations.format(Duration.ofNanos(total));
        return new CallTimeoutException(endpoint, message, null);
    }
}
