package dev.fusebox.internal.policy;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.BulkheadPolicy;
import dev.fusebox.HedgePolicy;
import dev.fusebox.RateLimitPolicy;
import dev.fusebox.RetryPolicy;
import dev.fusebox.TimeoutPolicy;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** What applies to one endpoint of one service. A section is null when no policy has it, or it is switched off. */
public record ResolvedPolicy(
        @Nullable VersionedPolicy mostSpecific,
        @Nullable Sourced<TimeoutPolicy> timeout,
        @Nullable Sourced<BreakerPolicy> breaker,
        @Nullable Sourced<RetryPolicy> retry,
        @Nullable Sourced<HedgePolicy> hedge,
        @Nullable Sourced<RateLimitPolicy> rateLimit,
        @Nullable Sourced<BulkheadPolicy> bulkhead) {

    public static final ResolvedPolicy NONE = new ResolvedPolicy(null, null, null, null, null, null, null);

    /** A section, and the policy that it came from. */
    public record Sourced<S>(S section, VersionedPolicy source) {
        /** The end of a message, such as " (policy payments v3)". */
        public static String credit(@Nullable Sourced<?> section) {
            return section == null ? "" : " (policy " + section.source() + ")";
        }
    }

    /** Those that apply, by name. */
    public Map<String, Sourced<?>> sections() {
        Map<String, Sourced<?>> sections = new LinkedHashMap<>();
        sections.compute(PolicyFields.TIMEOUT.name(), (name, none) -> timeout);
        sections.compute(PolicyFields.BREAKER.name(), (name, none) -> breaker);
        sections.compute(PolicyFields.RETRY.name(), (name, none) -> retry);
        sections.compute(PolicyFields.HEDGE.name(), (name, none) -> hedge);
        sections.compute(PolicyFields.RATE_LIMIT.name(), (name, none) -> rateLimit);
        sections.compute(PolicyFields.BULKHEAD.name(), (name, none) -> bulkhead);
        return sections;
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner("; ").setEmptyValue("no policy, so calls pass through");
        sections().forEach((name, sourced) -> text.add(name + " " + sourced.section() + " from " + sourced.source()));
        return text.toString();
    }
}
