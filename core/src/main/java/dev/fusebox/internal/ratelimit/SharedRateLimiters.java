package dev.fusebox.internal.ratelimit;

import dev.fusebox.RateLimitPolicy;
import dev.fusebox.internal.policy.PolicySet;
import dev.fusebox.internal.time.Environment;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The rate limits that endpoints share. One is made when an endpoint first needs it, so a policy that is never used has none. */
public final class SharedRateLimiters {
    private final Map<LimitName, RateLimiter> inUse = new ConcurrentHashMap<>();
    private final Environment environment;
    private volatile PolicySet policies;

    public SharedRateLimiters(PolicySet policies, Environment environment) {
        this.policies = policies;
        this.environment = environment;
    }

    /** Gives new numbers to those that the policies still declare, and forgets the rest. Only one thread at a time may call it. */
    public void update(PolicySet changed) {
        policies = changed;
        inUse.forEach(
                (name, limiter) -> sectionOf(name).ifPresentOrElse(section -> limiter.follow(name, section), () -> {
                    inUse.remove(name);
                    limiter.retire();
                }));
    }

    /** The caller's version of the policy may just have been replaced, so the numbers are from the newest. */
    RateLimiter of(LimitName name, RateLimitPolicy section) {
        return inUse.computeIfAbsent(name, absent -> {
            RateLimiter limiter = new RateLimiter(section, environment);
            limiter.follow(name, sectionOf(name).orElse(section));
            return limiter;
        });
    }

    private Optional<RateLimitPolicy> sectionOf(LimitName name) {
        return policies.named(name.policy()).stream()
                .filter(policy -> policy.isFromCode() == name.fromCode())
                .flatMap(policy -> policy.policy().rateLimit().stream())
                .filter(section -> section.enabled() && section.shared())
                .findAny();
    }
}
