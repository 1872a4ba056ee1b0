package dev.fusebox.internal.ratelimit;

import dev.fusebox.RateLimitPolicy;
import dev.fusebox.internal.policy.ResolvedPolicy.Sourced;

/**
 * Names a rate limit. It is the same for every version of the policy, so that an edit keeps the turns that were taken.
 *
 * @param fromCode whether the policy is a default from code
 * @param endpoint empty for a limit that all the policy's endpoints share
 */
public record LimitName(String policy, boolean fromCode, String endpoint) {
    static LimitName of(Sourced<RateLimitPolicy> section, String endpoint) {
        return new LimitName(
                section.source().name(),
                section.source().isFromCode(),
                section.section().shared() ? "" : endpoint);
    }
}
