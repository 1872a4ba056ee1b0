package dev.fusebox.mesh;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.internal.policy.BreakerFields;
import dev.fusebox.internal.policy.PolicyFields;
import dev.fusebox.internal.policy.ResolvedPolicy.Sourced;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** The nearest that a proxy has to a breaker: it stops sending to one of the dependency's hosts. */
final class Ejection {
    /** Envoy's default of 10 ejects nobody below ten hosts, and 100 would let one failing route cut off all the others. */
    private static final int MAX_PERCENT = 50;

    private static final Duration SHORTEST_SWEEP = Duration.ofSeconds(1);
    private static final Duration LONGEST_SWEEP = Duration.ofSeconds(10);
    private static final String IN_A_ROW =
            "A host is ejected after as many errors in a row as would open the breaker. At most half of the hosts are"
                    + " ejected, so calls to a dependency that fails everywhere go on.";

    private Ejection() {}

    /** The meshes have the same fields, but spell one differently. Empty if no host is to be ejected. */
    static Map<String, Object> of(Rule rule, String errorsField, Report report) {
        SectionReport notes = report.on(rule, PolicyFields.BREAKER);
        Sourced<BreakerPolicy> sourced = rule.sections().breaker();
        if (sourced == null) {
            return Map.of();
        }
        BreakerPolicy breaker = sourced.section();
        if (breaker.observeOnly()) {
            String reason = "A proxy cannot only observe, so this breaker ejects no host.";
            notes.leftOut(BreakerFields.OBSERVE_ONLY, reason);
            notes.leaveOutTheRest(reason);
            return Map.of();
        }
        notes.carriedIfWritten(BreakerFields.OBSERVE_ONLY, "The ejection is enforced.");
        boolean byTime = breaker.windowTime().isPresent();
        int calls = byTime ? breaker.minimumCalls() : breaker.windowCalls();
        notes.approximated(BreakerFields.FAILURE_RATE_PERCENT, IN_A_ROW);
        notes.approximated(
                byTime ? BreakerFields.MINIMUM_CALLS : BreakerFields.WINDOW_CALLS,
                "With failureRatePercent, it gives the number of errors in a row.");
        notes.approximated(BreakerFields.OPEN_FOR, "The length of a host's first ejection. Further ones are longer.");
        return Manifests.fields(
                errorsField,
                (int) Math.ceil(calls * breaker.failureRatePercent() / 100),
                "interval",
                MeshDurations.format(sweep(breaker.openFor())),
                "baseEjectionTime",
                MeshDurations.format(breaker.openFor()),
                "maxEjectionPercent",
                MAX_PERCENT);
    }

    /** An ejection ends only at a sweep. */
    private static Duration sweep(Duration openFor) {
        return Collections.max(List.of(SHORTEST_SWEEP, Collections.min(List.of(openFor, LONGEST_SWEEP))));
    }
}
