package dev.fusebox.internal.ratelimit;

import dev.fusebox.DecisionScope;
import dev.fusebox.RateLimitPolicy;
import dev.fusebox.RateLimitedException;
import dev.fusebox.internal.format.Durations;
import dev.fusebox.internal.policy.ResolvedPolicy.Sourced;
import dev.fusebox.internal.time.Environment;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An endpoint's rate limit. Each change makes a new stage, which takes over the turns that were taken under the one before. */
public final class RateLimitStage {
    /** A dependency can pause the limit for this long, or for {@code per} if that is longer. */
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(1);

    public final RateLimiter limiter;
    public final boolean observeOnly;

    /** In nanoseconds. */
    public final long maxWait;

    private final RateLimitPolicy section;
    private final String endpoint;
    private final String message;

    private RateLimitStage(RateLimiter limiter, String endpoint, Sourced<RateLimitPolicy> given) {
        this.limiter = limiter;
        this.section = given.section();
        this.observeOnly = section.observeOnly();
        this.maxWait = section.maxWait().toNanos();
        this.endpoint = endpoint;
        this.message = "The rate limit of " + endpoint + " is reached: " + section.calls() + " in "
                + Durations.format(section.per()) + (section.scope() == DecisionScope.FLEET ? " for the fleet" : "")
                + Sourced.credit(given);
    }

    /** Null with no section. */
    public static @Nullable RateLimitStage after(
            @Nullable RateLimitStage old,
            String endpoint,
            @Nullable Sourced<RateLimitPolicy> given,
            SharedRateLimiters shared,
            Environment environment) {
        RateLimiter own = old == null || old.section.shared() ? null : old.limiter;
        if (own != null && (given == null || given.section().shared())) {
            own.retire();
        }
        if (given == null) {
            return null;
        }
        LimitName name = LimitName.of(given, endpoint);
        RateLimiter limiter;
        if (given.section().shared()) {
            limiter = shared.of(name, given.section());
        } else {
            limiter = own != null ? own : new RateLimiter(given.section(), environment);
            limiter.follow(name, given.section());
        }
        if (old != null && !old.limiter.equals(limiter)) {
            // The turns of a shared limit come over once, however many of its endpoints do.
            long counted = own == null ? limiter.usage().used() : 0;
            limiter.inherit(old.limiter, counted);
        }
        return new RateLimitStage(limiter, endpoint, given);
    }

    /** The dependency has asked for no calls for this long. */
    public void pause(Duration asked) {
        Duration longest = Collections.max(List.of(LONGEST_PAUSE, section.per()));
        limiter.pause(Collections.min(List.of(asked, longest)).toNanos());
    }

    public RateLimitedException rejection() {
        return new RateLimitedException(endpoint, message, Duration.ofNanos(limiter.refuse()));
    }
}
