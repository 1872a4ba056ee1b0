package dev.fusebox.controlplane.risk;

import dev.fusebox.BulkheadPolicy;
import dev.fusebox.controlplane.risk.BulkheadLoss.Load;
import dev.fusebox.controlplane.risk.Harm.Cause;
import dev.fusebox.controlplane.traffic.CircuitName;
import dev.fusebox.controlplane.traffic.Merged;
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
final class Harms {
    /** Of a circuit's successful calls. */
    private static final double MANY = 0.05;

    private Harms() {}

    /**
     * Timeouts and bulkheads are judged on the last minute and on the usual traffic. Breakers and retries are judged only on
     * the usual traffic, since a breaker that opens in an incident is doing its job.
     */
    static List<Harm> of(List<CircuitChange> changes, Map<CircuitName, List<Merged>> rows, Instant now) {
        Map<CircuitChange, Sample> latest = samples(changes, rows, own -> Sample.latest(own, now));
        Map<CircuitChange, Sample> usual = samples(changes, rows, Sample::usual);
        Map<List<Object>, Harm> found = new LinkedHashMap<>();
        Stream.concat(ofLimits(latest).stream(), ofLimits(usual).stream())
                .forEach(harm ->
                        found.putIfAbsent(List.of(harm.cause(), harm.change().circuit()), harm));
        List<Harm> harms = new ArrayList<>(found.values());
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

    private static Map<CircuitChange, Sample> samples(
            List<CircuitChange> changes,
            Map<CircuitName, List<Merged>> rows,
            Function<List<Merged>, Optional<Sample>> choose) {
        Map<CircuitChange, Sample> samples = new LinkedHashMap<>();
        for (CircuitChange change : changes) {
            Optional.ofNullable(rows.get(change.circuit()))
                    .flatMap(choose)
                    .ifPresent(sample -> samples.put(change, sample));
        }
        return samples;
    }

    private static List<Harm> ofLimits(Map<CircuitChange, Sample> samples) {
        Map<Object, Load> loadsBefore = loads(samples, CircuitChange::before);
        Map<Object, Load> loadsAfter = loads(samples, CircuitChange::after);
        List<Harm> harms = new ArrayList<>();
        samples.forEach((change, sample) -> {
            if (change.shortensTimeout()) {
                growth(Cause.TIMEOUT, change, sample, policy -> TimeoutLoss.of(policy, sample))
                        .ifPresent(harms::add);
            }
            if (change.changesBulkhead()) {
                double share = bulkheadLoss(change.circuit(), change.after(), sample, loadsAfter)
                        - bulkheadLoss(change.circuit(), change.before(), sample, loadsBefore);
                ifMany(new Harm(Cause.BULKHEAD, change, sample, share)).ifPresent(harms::add);
            }
        });
        return harms;
    }

    /** By {@link #bulkheadOf bulkhead}. */
    private static Map<Object, Load> loads(
            Map<CircuitChange, Sample> samples, Function<CircuitChange, ResolvedPolicy> side) {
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
            CircuitName circuit, ResolvedPolicy policy, Sample sample, Map<Object, Load> loads) {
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

    private static Optional<Harm> growth(
            Cause cause, CircuitChange change, Sample sample, ToDoubleFunction<ResolvedPolicy> loss) {
        double share = loss.applyAsDouble(change.after()) - loss.applyAsDouble(change.before());
        return ifMany(new Harm(cause, change, sample, share));
    }

    private static Optional<Harm> ifMany(Harm harm) {
        return harm.share() >= MANY ? Optional.of(harm) : Optional.empty();
    }
}
