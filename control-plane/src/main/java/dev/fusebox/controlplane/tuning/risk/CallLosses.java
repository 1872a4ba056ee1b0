package dev.fusebox.controlplane.tuning.risk;

import dev.fusebox.BulkheadPolicy;
import dev.fusebox.controlplane.reporting.traffic.CircuitName;
import dev.fusebox.controlplane.reporting.traffic.MergedReports;
import dev.fusebox.controlplane.tuning.risk.BulkheadLoss.Load;
import dev.fusebox.controlplane.tuning.risk.CallLoss.Cause;
import dev.fusebox.internal.policy.ResolvedPolicy;
import dev.fusebox.internal.policy.ResolvedPolicy.Sourced;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * Finds the harm that a change would do. Each loss is worked out for the old policy too, and only the difference counts, so
 * a danger that was already there is not found again.
 */
final class CallLosses {

    private CallLosses() {}

    /**
     * Timeouts and bulkheads are judged on the last minute and on the usual traffic. Breakers and retries are judged only on
     * the usual traffic, since a breaker that opens in an incident is doing its job.
     */
    static List<CallLoss> of(List<CircuitChange> changes, Map<CircuitName, List<MergedReports>> rows, Instant now) {
        Map<CircuitChange, TrafficSample> latest = samples(changes, rows, own -> TrafficSample.latest(own, now));
        Map<CircuitChange, TrafficSample> usual = samples(changes, rows, TrafficSample::usual);
        Map<List<Object>, CallLoss> found = new LinkedHashMap<>();
        Stream.concat(ofLimits(latest).stream(), ofLimits(usual).stream())
                .forEach(harm ->
                        found.putIfAbsent(List.of(harm.cause(), harm.change().circuit()), harm));
        List<CallLoss> harms = new ArrayList<>(found.values());
        usual.forEach((change, sample) -> {
            if (sample.isOutage()) {
                return;
            }
            // A timeout that fails many calls opens the breaker too, which needs no second question.
            if (!found.containsKey(List.of(Cause.TIMEOUT, change.circuit()))) {
                growth(Cause.BREAKER, change, sample, policy -> BreakerLoss.of(policy, sample))
                        .ifPresent(harms::add);
            }
            if (change.changesRetry()) {
                growth(Cause.RETRY, change, sample, policy -> RetryLoss.of(policy, sample))
                        .ifPresent(harms::add);
            }
        });
        return harms;
    }

    private static Map<CircuitChange, TrafficSample> samples(
            List<CircuitChange> changes,
            Map<CircuitName, List<MergedReports>> rows,
            Function<List<MergedReports>, Optional<TrafficSample>> choose) {
        Map<CircuitChange, TrafficSample> samples = new LinkedHashMap<>();
        for (CircuitChange change : changes) {
            Optional.ofNullable(rows.get(change.circuit()))
                    .flatMap(choose)
                    .ifPresent(sample -> samples.put(change, sample));
        }
        return samples;
    }

    private static List<CallLoss> ofLimits(Map<CircuitChange, TrafficSample> samples) {
        Map<Object, Load> loadsBefore = loads(samples, CircuitChange::before);
        Map<Object, Load> loadsAfter = loads(samples, CircuitChange::after);
        List<CallLoss> harms = new ArrayList<>();
        samples.forEach((change, sample) -> {
            if (change.shortensTimeout()) {
                growth(Cause.TIMEOUT, change, sample, policy -> TimeoutLoss.of(policy, sample))
                        .ifPresent(harms::add);
            }
            if (change.changesBulkhead()) {
                double share = bulkheadLoss(change.circuit(), change.after(), sample, loadsAfter)
                        - bulkheadLoss(change.circuit(), change.before(), sample, loadsBefore);
                ifMany(new CallLoss(Cause.BULKHEAD, change, sample, share)).ifPresent(harms::add);
            }
        });
        return harms;
    }

    /** By {@link #bulkheadOf bulkhead}. */
    private static Map<Object, Load> loads(
            Map<CircuitChange, TrafficSample> samples, Function<CircuitChange, ResolvedPolicy> side) {
        Map<Object, Load> loads = new HashMap<>();
        samples.forEach((change, sample) -> {
            ResolvedPolicy policy = side.apply(change);
            if (policy.bulkhead() != null) {
                loads.merge(bulkheadOf(change.circuit(), policy), Load.of(sample), Load::plus);
            }
        });
        return loads;
    }

    private static double bulkheadLoss(
            CircuitName circuit, ResolvedPolicy policy, TrafficSample sample, Map<Object, Load> loads) {
        Load load = loads.get(bulkheadOf(circuit, policy));
        return load == null ? 0 : BulkheadLoss.of(policy, sample, load);
    }

    /** Equal for the circuits whose calls go through one bulkhead. */
    private static Object bulkheadOf(CircuitName circuit, ResolvedPolicy policy) {
        Sourced<BulkheadPolicy> bulkhead = policy.bulkhead();
        return bulkhead != null && bulkhead.section().shared()
                ? List.of(
                        circuit.service(),
                        bulkhead.source().name(),
                        bulkhead.source().isFromCode())
                : circuit;
    }

    private static Optional<CallLoss> growth(
            Cause cause, CircuitChange change, TrafficSample sample, ToDoubleFunction<ResolvedPolicy> loss) {
        double share = loss.applyAsDouble(change.after()) - loss.applyAsDouble(change.before());
        return ifMany(new CallLoss(cause, change, sample, share));
    }

    private static Optional<CallLoss> ifMany(CallLoss harm) {
        return harm.isMany() ? Optional.of(harm) : Optional.empty();
    }
}
