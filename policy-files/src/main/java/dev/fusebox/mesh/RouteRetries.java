package dev.fusebox.mesh;

import dev.fusebox.Backoff;
import dev.fusebox.RetryPolicy;
import dev.fusebox.internal.format.Field;
import dev.fusebox.internal.policy.PolicyFields;
import dev.fusebox.internal.policy.ResolvedPolicy.Sourced;
import dev.fusebox.internal.policy.RetryFields;
import java.util.List;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** A retry section that allows a second attempt, in Envoy's terms, which both meshes use. */
record RouteRetries(RetryPolicy policy, SectionReport notes) {
    /** The failures after which the server has surely not acted. */
    static final List<String> NEVER_ARRIVED = List.of("connect-failure", "refused-stream");

    /** A status never matches a broken connection or a timeout, so those need {@code reset}. */
    static final List<String> NO_ANSWER = List.of("connect-failure", "refused-stream", "reset");

    private static final String WAITS = "A proxy always waits with full jitter, and doubles the wait each time.";
    private static final String BUDGET = "A proxy's budget counts the retries that run at once, not those in 10 s.";
    private static final String NO_BUDGET = "An unlimited budget is written as none.";

    /** Null where the mesh's retries must be off. */
    static @Nullable RouteRetries of(Rule rule, Report report) {
        SectionReport notes = report.on(rule, PolicyFields.RETRY);
        Sourced<RetryPolicy> retry = rule.sections().retry();
        if (retry == null) {
            return null;
        }
        if (retry.section().maxAttempts() == 1) {
            notes.carried(RetryFields.MAX_ATTEMPTS, "The mesh's retries are switched off.");
            notes.leaveOutTheRest("With one attempt, there is no retry.");
            return null;
        }
        return new RouteRetries(retry.section(), notes);
    }

    int count() {
        notes.approximated(
                RetryFields.MAX_ATTEMPTS,
                "A mesh counts retries, so its number is one less. It repeats only the requests that never reached the"
                        + " server, and those that it knows to be GET or HEAD.");
        return policy.maxAttempts() - 1;
    }

    String baseDelay() {
        noteWaits(RetryFields.BACKOFF, policy.backoff() == Backoff.FULL_JITTER);
        noteWaits(RetryFields.MULTIPLIER, policy.multiplier() == 2);
        return notes.duration(RetryFields.BASE_DELAY, policy.baseDelay(), "The base of the proxy's backoff.");
    }

    /** At most 100, which is all that a mesh takes. Empty if the budget is unlimited. */
    OptionalDouble budgetPercent() {
        if (Double.isInfinite(policy.budgetPercent()) || policy.budgetMinimum() == Integer.MAX_VALUE) {
            notes.carried(RetryFields.BUDGET_PERCENT, NO_BUDGET);
            notes.carried(RetryFields.BUDGET_MINIMUM, NO_BUDGET);
            return OptionalDouble.empty();
        }
        notes.approximated(RetryFields.BUDGET_PERCENT, BUDGET + " It is at most 100%.");
        notes.approximated(RetryFields.BUDGET_MINIMUM, BUDGET + " It allows at least one.");
        return OptionalDouble.of(Math.min(100, policy.budgetPercent()));
    }

    /** Istio cannot tell 0 from a number that was not given. */
    int budgetMinimum() {
        return Math.max(1, policy.budgetMinimum());
    }

    private void noteWaits(Field<?> field, boolean same) {
        if (same) {
            notes.carried(field, WAITS);
        } else {
            notes.approximated(field, WAITS);
        }
    }
}
