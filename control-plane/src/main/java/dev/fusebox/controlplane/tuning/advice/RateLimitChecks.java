package dev.fusebox.controlplane.tuning.advice;

import dev.fusebox.RateLimitPolicy;
import dev.fusebox.controlplane.platform.api.NumberWording;
import dev.fusebox.controlplane.reporting.circuit.PolicyResolver;
import dev.fusebox.controlplane.reporting.traffic.CallSlice;
import dev.fusebox.internal.policy.ResolvedPolicy.Sourced;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Whether a rate limit keeps turning calls away, or allows the fleet far more than its number suggests. */
final class RateLimitChecks {
    private static final double MANY = 0.05;
    private static final int FEWEST_OVER = 20;
    private static final int MANY_INSTANCES = 5;

    private RateLimitChecks() {}

    static Stream<Advice> of(CheckedBreaker subject) {
        return Stream.ofNullable(subject.resolved().rateLimit())
                .filter(PolicyResolver::isFromDraft)
                .map(Sourced::section)
                .flatMap(
                        limit -> Stream.concat(reached(subject, limit).stream(), perInstance(subject, limit).stream()));
    }

    /** It goes by what the live limit did, so it says nothing of a draft that changes the limit. */
    private static Optional<Advice> reached(CheckedBreaker subject, RateLimitPolicy limit) {
        Sourced<RateLimitPolicy> live = subject.live().rateLimit();
        List<CallSlice> slices = subject.sinceLastEdit().latest();
        if (live == null || !live.section().equals(limit) || slices.isEmpty()) {
            return Optional.empty();
        }
        ToLongFunction<CallSlice> excess = limit.observeOnly() ? CallSlice::overRateLimit : CallSlice::rateLimited;
        long over = CallSlice.sum(slices, excess);
        long calls = CallSlice.sum(slices, CallSlice::calls);
        if (over < FEWEST_OVER || (double) over < MANY * (double) calls || !lasts(slices, excess)) {
            return Optional.empty();
        }
        String effect = limit.observeOnly()
                ? " only observes. It would have rejected or delayed " + NumberWording.count(over, "attempt") + " in"
                : " keeps being reached. It has rejected " + NumberWording.number(over) + " of";
        return Optional.of(subject.advise(
                Advice.Code.RATE_LIMIT_REACHED,
                Advice.Severity.INFO,
                "rateLimit.calls",
                null,
                "The limit of " + RateLimitWording.of(limit) + effect + " the last "
                        + NumberWording.count(calls, "call") + ". If the dependency can take more, raise it."));
    }

    /** Cutting off one burst is what a limit is for, so it must have been exceeded for most of the time. */
    private static boolean lasts(List<CallSlice> slices, ToLongFunction<CallSlice> excess) {
        double exceeded = slices.stream()
                .filter(slice -> excess.applyAsLong(slice) > 0)
                .mapToDouble(slice -> InstanceLoad.seconds(List.of(slice)))
                .sum();
        double all = slices.stream()
                .mapToDouble(slice -> InstanceLoad.seconds(List.of(slice)))
                .sum();
        return InstanceLoad.seconds(slices) >= (double) CheckedCircuit.ENOUGH.toSeconds() && 2 * exceeded >= all;
    }

    /** Whoever has written the scope has chosen it, and is not asked again. */
    private static Optional<Advice> perInstance(CheckedBreaker subject, RateLimitPolicy limit) {
        int instances = subject.circuit().instances().total();
        boolean chosen =
                subject.draft().toMap().get("rateLimit") instanceof Map<?, ?> fields && fields.containsKey("scope");
        if (chosen || instances < MANY_INSTANCES) {
            return Optional.empty();
        }
        return Optional.of(
                subject.advise(
                        Advice.Code.RATE_LIMIT_PER_INSTANCE,
                        Advice.Severity.INFO,
                        "rateLimit.scope",
                        null,
                        "The limit is " + RateLimitWording.of(limit) + ", so the "
                                + NumberWording.count(instances, "instance") + " of "
                                + subject.circuit().service() + " may make "
                                + NumberWording.number((long) instances * limit.calls())
                                + " together. If it is the dependency's quota, set scope to fleet. If not, set it to instance."));
    }
}
