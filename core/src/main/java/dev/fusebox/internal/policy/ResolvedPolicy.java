package dev.fusebox.internal.policy;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.BulkheadPolicy;
import dev.fusebox.RetryPolicy;
import dev.fusebox.TimeoutPolicy;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** What applies to one endpoint of one service. A section is null when no policy has it, or it is switched off. */
public record ResolvedPolicy(
        @Nullable VersionedPolicy mostSpecific,
        @Nullable Sourced<TimeoutPolicy> timeout,
        @Nullable Sourced<BreakerPolicy> breaker,
        @Nullable Sourced<RetryPolicy> retry,
        @Nullable Sourced<BulkheadPolicy> bulkhead) {

    public static final ResolvedPolicy NONE = new ResolvedPolicy(null, null, null, null, null);

    /** A section, and the policy that it came from. */
    public record Sourced<S>(S section, VersionedPolicy source) {
        /** The end of a message, such as " (policy payments v3)". */
        public static String credit(@Nullable Sourced<?> section) {
            return section == null ? "" : " (policy " + section.source() + ")";
        }
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner("; ").setEmptyValue("no policy, so calls pass through");
        describe(text, "timeout", timeout);
        describe(text, "breaker", breaker);
        describe(text, "retry", retry);
        describe(text, "bulkhead", bulkhead);
        return text.toString();
    }

    private static void describe(StringJoiner text, String name, @Nullable Sourced<?> sourced) {
        if (sourced != null) {
            text.add(name + " " + sourced.section() + " from " + sourced.source());
        }
    }
}
