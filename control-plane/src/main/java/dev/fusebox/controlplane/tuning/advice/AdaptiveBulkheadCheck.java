package dev.fusebox.controlplane.tuning.advice;

import dev.fusebox.BulkheadPolicy;
import dev.fusebox.controlplane.platform.api.NumberWording;
import dev.fusebox.internal.policy.ResolvedPolicy.Sourced;
import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.internal.traffic.Traffic;
import java.util.Optional;

/** Offers an adaptive bulkhead where a fixed limit has been turning calls away, or is so high that it protects nothing. */
final class AdaptiveBulkheadCheck {
    /** A limit this many times the peak would let the queue grow to as many times the usual latency. */
    private static final int NEVER_BINDS = 10;

    /** Below this, one call more or less is most of the load, and there is no level to find. */
    private static final int SMALLEST_WORTH_IT = 20;

    private AdaptiveBulkheadCheck() {}

    static Optional<Advice> of(CheckedCircuit subject) {
        return subject.own(subject.resolved().bulkhead())
                .filter(bulkhead -> !bulkhead.adaptive())
                .flatMap(bulkhead -> reason(subject, bulkhead))
                .map(message -> subject.advise(
                        Advice.Code.BULKHEAD_COULD_ADAPT, Advice.Severity.INFO, "bulkhead.adaptive", true, message));
    }

    static boolean neverBinds(int limit, int peak) {
        return limit >= Math.max(SMALLEST_WORTH_IT, (long) NEVER_BINDS * peak);
    }

    private static Optional<String> reason(CheckedCircuit subject, BulkheadPolicy bulkhead) {
        Traffic all = subject.usual().all().traffic();
        long rejected = all.count(Counter.REJECTED_BULKHEAD);
        Sourced<BulkheadPolicy> live = subject.live().bulkhead();
        if (rejected > 0 && live != null && !live.section().adaptive()) {
            return Optional.of(
                    "A fixed limit of " + live.section().maxConcurrent() + " has turned away "
                            + NumberWording.count(rejected, "call")
                            + ". An adaptive one, with a higher maxConcurrent, does that only while the dependency has a queue.");
        }
        // No report has the peak of several endpoints together.
        boolean neverBinds =
                subject.hasNorm() && !bulkhead.shared() && neverBinds(bulkhead.maxConcurrent(), all.peakConcurrency());
        return neverBinds
                ? Optional.of(
                        "No instance has run more than " + NumberWording.count(all.peakConcurrency(), "call")
                                + " at once, so a limit of " + bulkhead.maxConcurrent()
                                + " would act only once a long queue had formed. An adaptive one falls as soon as latency rises.")
                : Optional.empty();
    }
}
