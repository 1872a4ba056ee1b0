package dev.fusebox.controlplane.tuning.risk;

import static java.util.Objects.requireNonNull;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.BulkheadPolicy;
import dev.fusebox.DecisionScope;
import dev.fusebox.RateLimitPolicy;
import dev.fusebox.controlplane.platform.api.Confirmation.Risk;
import dev.fusebox.controlplane.platform.api.NumberWording;
import dev.fusebox.controlplane.reporting.circuit.PolicyResolver;
import dev.fusebox.controlplane.reporting.traffic.BreakerOutcomes;
import dev.fusebox.controlplane.tuning.advice.RateLimitWording;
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
    static List<Risk> of(List<CallLoss> harms) {
        List<List<CallLoss>> groups = harms.stream()
                .sorted(Comparator.comparingDouble(CallLoss::calls).reversed())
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
    private static String key(CallLoss harm) {
        Sourced<?> blamed = blamed(harm);
        return harm.cause() + " " + blamed.source().name() + " " + blamed.section();
    }

    private static Sourced<?> blamed(CallLoss harm) {
        ResolvedPolicy after = harm.change().after();
        return switch (harm.cause()) {
            case TIMEOUT -> requireNonNull(after.timeout());
            case RATE_LIMIT -> requireNonNull(after.rateLimit());
            case BULKHEAD -> requireNonNull(after.bulkhead());
            case BREAKER -> requireNonNull(after.breaker());
            case RETRY -> requireNonNull(harm.change().before().retry());
        };
    }

    private static String sentence(List<CallLoss> group) {
        CallLoss worst = group.get(0);
        long successes =
                group.stream().mapToLong(harm -> harm.sample().successes()).sum();
        return cause(worst) + " about " + NumberWording.number(calls(group)) + " of the "
                + NumberWording.number(successes) + " calls that succeeded lately on " + circuits(group) + "."
                + evidence(worst, group.size() > 1);
    }

    private static String cause(CallLoss harm) {
        ResolvedPolicy after = harm.change().after();
        return switch (harm.cause()) {
            case TIMEOUT ->
                its(
                                harm,
                                "timeout of "
                                        + Durations.format(
                                                TimeoutLoss.limit(after).orElseThrow())) + " would fail";
            case RATE_LIMIT -> {
                RateLimitPolicy limit = requireNonNull(after.rateLimit()).section();
                yield its(harm, (limit.shared() ? "shared " : "") + "rate limit of " + RateLimitWording.of(limit))
                        + " would reject";
            }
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
    private static String its(CallLoss harm, String section) {
        Sourced<?> blamed = blamed(harm);
        boolean staysAsItIs =
                harm.cause() == CallLoss.Cause.BREAKER && !harm.change().changesBreaker();
        if (staysAsItIs) {
            return "With the new timeout, the " + section + " of " + nameOf(blamed.source());
        }
        return PolicyResolver.isFromDraft(blamed)
                ? "The " + section + " in " + nameOf(blamed.source())
                : "This hands calls to " + nameOf(blamed.source()) + ", whose " + section;
    }

    private static String nameOf(VersionedPolicy policy) {
        return policy.isFromCode() ? "the default " + policy.name() + " from code" : "policy " + policy.name();
    }

    private static String circuits(List<CallLoss> group) {
        String named = group.stream()
                .limit(CIRCUITS_NAMED)
                .map(harm -> harm.change().circuit())
                .map(circuit -> circuit.endpoint() + " in " + circuit.service())
                .collect(Collectors.joining(", "));
        return group.size() > CIRCUITS_NAMED
                ? named + " and " + NumberWording.count(group.size() - CIRCUITS_NAMED, "more circuit")
                : named;
    }

    private static String evidence(CallLoss harm, boolean ofSeveral) {
        Traffic traffic = harm.sample().traffic();
        String fact = switch (harm.cause()) {
            case TIMEOUT ->
                "the p50 is " + NumberWording.nanos(Latencies.percentile(traffic.successLatency(), 0.5))
                        + " and the p99 " + NumberWording.nanos(Latencies.percentile(traffic.successLatency(), 0.99));
            case RATE_LIMIT -> demandFact(harm);
            case BULKHEAD ->
                "one instance has run " + NumberWording.count(traffic.peakConcurrency(), "call") + " at once";
            case BREAKER -> breakerFact(harm);
            case RETRY ->
                NumberWording.percent((double) traffic.failedAttempts() / traffic.judgedAttempts())
                        + " of the attempts fail";
        };
        if (harm.cause() == CallLoss.Cause.RATE_LIMIT) {
            return " Together, " + fact + ".";
        }
        return (ofSeveral ? " On the first, " : " There, ") + fact + ".";
    }

    private static String demandFact(CallLoss harm) {
        RateLimitPolicy limit =
                requireNonNull(harm.change().after().rateLimit()).section();
        double asked = harm.attemptsPerSecond() * limit.per().toMillis() / 1000;
        String fact = "the calls under that limit make about " + NumberWording.about(asked) + " attempts "
                + RateLimitWording.span(limit.per()) + " on average";
        return limit.scope() == DecisionScope.FLEET ? fact : fact + ", over all their instances";
    }

    private static String breakerFact(CallLoss harm) {
        ResolvedPolicy after = harm.change().after();
        BreakerPolicy breaker = requireNonNull(after.breaker()).section();
        BreakerOutcomes outcomes = BreakerLoss.outcomes(after, breaker, harm.sample());
        boolean slow = outcomes.slow() / breaker.slowRatePercent() > outcomes.failed() / breaker.failureRatePercent();
        return NumberWording.percent((slow ? outcomes.slow() : outcomes.failed()) / outcomes.judged())
                + " of the calls would count as " + (slow ? "slow" : "failed");
    }

    private static long calls(List<CallLoss> group) {
        return Math.round(group.stream().mapToDouble(CallLoss::calls).sum());
    }
}
