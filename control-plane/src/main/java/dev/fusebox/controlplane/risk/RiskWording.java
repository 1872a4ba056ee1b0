package dev.fusebox.controlplane.risk;

import static java.util.Objects.requireNonNull;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.BulkheadPolicy;
import dev.fusebox.controlplane.api.Confirmation.Risk;
import dev.fusebox.controlplane.api.Figures;
import dev.fusebox.controlplane.circuit.KnownCircuits;
import dev.fusebox.controlplane.traffic.Outcomes;
import dev.fusebox.controlplane.traffic.Usual;
import dev.fusebox.internal.format.Durations;
import dev.fusebox.internal.policy.ResolvedPolicy;
import dev.fusebox.internal.policy.ResolvedPolicy.Sourced;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.internal.traffic.Latencies;
import dev.fusebox.internal.traffic.Traffic;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** Makes one risk of all the harm that a policy's section would do, and names the calls. */
final class RiskWording {
    /** Of all the circuits together. Fewer are too few to go by. */
    private static final int FEWEST_CALLS = 20;

    private static final int CIRCUITS_NAMED = 3;

    /** Of more risks than this, some would come and go with every report, and no confirmation would ever fit. */
    private static final int MOST_TOLD_APART = 10;

    private static final String MANY = "many policies";

    private RiskWording() {}

    /** The one that harms the most calls first. */
    static List<Risk> of(List<Harm> harms) {
        List<List<Harm>> groups = harms.stream()
                .sorted(Comparator.comparingDouble(Harm::calls).reversed())
                .collect(Collectors.groupingBy(RiskWording::key))
                .values()
                .stream()
                .filter(group -> calls(group) >= FEWEST_CALLS)
                .sorted(Comparator.comparingLong(RiskWording::calls).reversed())
                .toList();
        return groups.stream()
                .map(group -> new Risk(groups.size() > MOST_TOLD_APART ? MANY : key(group.get(0)), sentence(group)))
                .toList();
    }

    /** It has the section's values and no figure of the traffic, so a confirmation outlasts the next report. */
    private static String key(Harm harm) {
        Sourced<?> blamed = blamed(harm);
        return harm.cause() + " " + blamed.source().name() + " " + blamed.section();
    }

    private static Sourced<?> blamed(Harm harm) {
        ResolvedPolicy after = harm.change().after();
        return switch (harm.cause()) {
            case TIMEOUT -> requireNonNull(after.timeout());
            case BULKHEAD -> requireNonNull(after.bulkhead());
            case BREAKER -> requireNonNull(after.breaker());
            case RETRY -> requireNonNull(harm.change().before().retry());
        };
    }

    private static String sentence(List<Harm> group) {
        Harm worst = group.get(0);
        long successes =
                group.stream().mapToLong(harm -> harm.sample().successes()).sum();
        return cause(worst) + " about " + Figures.number(calls(group)) + " of the " + Figures.number(successes)
                + " calls that succeeded lately on " + circuits(group) + "." + evidence(worst, group.size() > 1);
    }

    private static String cause(Harm harm) {
        ResolvedPolicy after = harm.change().after();
        return switch (harm.cause()) {
            case TIMEOUT ->
                its(
                                harm,
                                "timeout of "
                                        + Durations.format(
                                                TimeoutLoss.limit(after).orElseThrow())) + " would fail";
            case BULKHEAD -> {
                BulkheadPolicy bulkhead = requireNonNull(after.bulkhead()).section();
                yield its(harm, (bulkhead.shared() ? "shared " : "") + "bulkhead of " + bulkhead.maxConcurrent())
                        + " would reject";
            }
            case BREAKER -> its(harm, "breaker") + " would open on the usual traffic, and reject";
            case RETRY ->
                (after.retry() == null ? "Doing without" : "Cutting back") + " the retries of "
                        + nameOf(blamed(harm).source()) + " would fail";
        };
    }

    /** A deletion or a move hands circuits to a policy that the change does not name. */
    private static String its(Harm harm, String section) {
        Sourced<?> blamed = blamed(harm);
        boolean staysAsItIs =
                harm.cause() == Harm.Cause.BREAKER && !harm.change().changesBreaker();
        if (staysAsItIs) {
            return "With the new timeout, the " + section + " of " + nameOf(blamed.source());
        }
        return KnownCircuits.isFromDraft(blamed)
                ? "The " + section + " in " + nameOf(blamed.source())
                : "This hands calls to " + nameOf(blamed.source()) + ", whose " + section;
    }

    private static String nameOf(VersionedPolicy policy) {
        return policy.isFromCode() ? "the default " + policy.name() + " from code" : "policy " + policy.name();
    }

    private static String circuits(List<Harm> group) {
        String named = group.stream()
                .limit(CIRCUITS_NAMED)
                .map(harm -> harm.change().circuit())
                .map(circuit -> circuit.endpoint() + " in " + circuit.service())
                .collect(Collectors.joining(", "));
        return group.size() > CIRCUITS_NAMED
                ? named + " and " + Figures.count(group.size() - CIRCUITS_NAMED, "more circuit")
                : named;
    }

    private static String evidence(Harm harm, boolean ofSeveral) {
        Traffic traffic = harm.sample().traffic();
        String fact = switch (harm.cause()) {
            case TIMEOUT ->
                "the p50 is " + Figures.nanos(Latencies.percentile(traffic.successLatency(), 0.5)) + " and the p99 "
                        + Figures.nanos(Latencies.percentile(traffic.successLatency(), 0.99));
            case BULKHEAD -> "one instance has run " + Figures.count(traffic.peakConcurrency(), "call") + " at once";
            case BREAKER -> breakerFact(harm);
            case RETRY ->
                Figures.percent((double) Usual.failures(traffic) / Usual.attempts(traffic)) + " of the attempts fail";
        };
        return (ofSeveral ? " On the first, " : " There, ") + fact + ".";
    }

    private static String breakerFact(Harm harm) {
        ResolvedPolicy after = harm.change().after();
        BreakerPolicy breaker = requireNonNull(after.breaker()).section();
        Outcomes outcomes = BreakerLoss.outcomes(after, breaker, harm.sample());
        boolean slow = outcomes.slow() / breaker.slowRatePercent() > outcomes.failed() / breaker.failureRatePercent();
        return Figures.percent((slow ? outcomes.slow() : outcomes.failed()) / outcomes.judged())
                + " of the calls would count as " + (slow ? "slow" : "failed");
    }

    private static long calls(List<Harm> group) {
        return Math.round(group.stream().mapToDouble(Harm::calls).sum());
    }
}
