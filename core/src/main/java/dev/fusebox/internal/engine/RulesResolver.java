package dev.fusebox.internal.engine;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.BulkheadPolicy;
import dev.fusebox.internal.breaker.Breaker;
import dev.fusebox.internal.breaker.BreakerRules;
import dev.fusebox.internal.breaker.Transition.Cause;
import dev.fusebox.internal.bulkhead.Bulkhead;
import dev.fusebox.internal.policy.ResolvedPolicy;
import dev.fusebox.internal.policy.ResolvedPolicy.Sourced;
import org.jspecify.annotations.Nullable;

/** Works out an endpoint's new rules, and carries its breaker, shadow and bulkhead over from the old ones. */
final class RulesResolver {
    private RulesResolver() {}

    static Pipeline resolve(Endpoint endpoint, InstanceConfig current, @Nullable Pipeline old, CallCounters counters) {
        long now = endpoint.environment.nanos();
        String name = endpoint.name();
        ResolvedPolicy policy = current.policies().resolve(name);
        OverrideStage overrides = OverrideStage.resolve(current.overrides(), name, counters.overflow(), now);
        Breaker breaker = carryOver(endpoint, old == null ? null : old.breaker, policy, now);
        if (breaker != null && old != null && old.overrides.forcedOpen() && !overrides.forcedOpen()) {
            breaker.resumeAfterForceOpen(now);
        }
        Shadow shadow =
                Shadow.carryOver(old == null ? null : old.shadow, name, current, counters, endpoint.environment);
        return new Pipeline(
                name,
                current,
                policy,
                overrides,
                breaker,
                shadow,
                gate(endpoint.attempts, policy.bulkhead(), current),
                counters);
    }

    private static @Nullable Breaker carryOver(
            Endpoint endpoint, @Nullable Breaker breaker, ResolvedPolicy policy, long now) {
        Sourced<BreakerPolicy> section = policy.breaker();
        if (section == null) {
            if (breaker != null) {
                breaker.close(Cause.BREAKER_REMOVED, now);
            }
            return null;
        }
        BreakerRules breakerRules =
                new BreakerRules(section.section(), section.source(), Pipeline.longestTimeout(policy));
        if (breaker == null) {
            return new Breaker(breakerRules, endpoint.environment, endpoint::transitioned, now);
        }
        breaker.update(breakerRules, now);
        return breaker;
    }

    private static @Nullable Bulkhead gate(
            Bulkhead attempts, @Nullable Sourced<BulkheadPolicy> bulkhead, InstanceConfig current) {
        if (bulkhead == null) {
            attempts.resize(Bulkhead.UNLIMITED, 0);
            return null;
        }
        // Also under a shared bulkhead, for those who queued here before it was shared.
        attempts.resize(bulkhead.section().maxConcurrent(), InstanceConfig.queueOf(bulkhead.section()));
        return bulkhead.section().shared() ? current.sharedBulkhead(bulkhead.source()) : attempts;
    }
}
