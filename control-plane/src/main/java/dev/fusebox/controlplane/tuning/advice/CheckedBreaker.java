package dev.fusebox.controlplane.tuning.advice;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.Policy;
import dev.fusebox.controlplane.editing.override.OverrideOrder;
import dev.fusebox.controlplane.reporting.circuit.CircuitInstances;
import dev.fusebox.controlplane.reporting.circuit.PolicyResolver;
import dev.fusebox.controlplane.reporting.traffic.CallSlice;
import dev.fusebox.controlplane.reporting.traffic.FailureRun;
import dev.fusebox.internal.policy.ResolvedPolicy;
import dev.fusebox.internal.policy.ResolvedPolicy.Sourced;
import dev.fusebox.internal.policy.VersionedPolicy;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One circuit under a draft, with its latest calls. Unlike a {@link CheckedCircuit}, it may be very quiet, or in an outage.
 *
 * @param latest oldest first
 * @param overrides those that its instances report as winning
 */
record CheckedBreaker(
        Policy draft,
        CircuitInstances circuit,
        ResolvedPolicy resolved,
        ResolvedPolicy live,
        List<CallSlice> latest,
        List<OverrideOrder> overrides) {

    /** The breaker, if it is the draft that decides it here. */
    Optional<BreakerPolicy> ownBreaker() {
        return Optional.ofNullable(resolved.breaker())
                .filter(PolicyResolver::isFromDraft)
                .map(Sourced::section);
    }

    Optional<BreakerPolicy> liveBreaker() {
        return Optional.ofNullable(live.breaker()).map(Sourced::section);
    }

    boolean isFailing() {
        return FailureRun.of(latest).isPresent();
    }

    /** The same circuit, with only the calls that were made under the policy that is saved now. */
    CheckedBreaker sinceLastEdit() {
        VersionedPolicy saved = live.mostSpecific();
        List<CallSlice> calls = newest(slice -> saved != null
                && saved.name().equals(slice.policy())
                && Objects.equals(saved.version(), slice.policyVersion()));
        return new CheckedBreaker(draft, circuit, resolved, live, calls, overrides);
    }

    /** The failures that are going on, if their share is over this breaker's threshold and yet no breaker has opened. */
    Optional<FailureRun> failuresThatShouldOpen(BreakerPolicy breaker) {
        return FailureRun.of(newest(slice -> slice.openings() == 0))
                .filter(run -> 100.0 * CallSlice.sum(run.slices(), CallSlice::failures)
                        >= breaker.failureRatePercent() * (double) run.calls());
    }

    /** The slices after the last one that is not like this. */
    List<CallSlice> newest(Predicate<CallSlice> wanted) {
        int start = latest.size();
        while (start > 0 && wanted.test(latest.get(start - 1))) {
            start--;
        }
        return latest.subList(start, latest.size());
    }

    Advice advise(
            Advice.Code code, Advice.Severity severity, String field, @Nullable Object suggested, String message) {
        return new Advice(
                code, severity, draft.name(), field, message, suggested, circuit.service(), circuit.endpoint());
    }
}
