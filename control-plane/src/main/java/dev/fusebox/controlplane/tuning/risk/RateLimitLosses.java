package dev.fusebox.controlplane.tuning.risk;

import dev.fusebox.RateLimitPolicy;
import dev.fusebox.controlplane.reporting.traffic.CircuitName;
import dev.fusebox.controlplane.reporting.traffic.MergedReports;
import dev.fusebox.internal.policy.ResolvedPolicy;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds the calls that run now, and that a new or changed rate limit would reject. */
final class RateLimitLosses {
    private static final Duration LATEST = Duration.ofMinutes(1);

    /** The calls since then may not have been reported yet. */
    private static final Duration REPORT_LAG = Duration.ofSeconds(10);

    /** What one side's limit does with what is asked of it. */
    private record Admission(double share, double askedPerSecond) {
        static final Admission ALL = new Admission(1, 0);
    }

    private final List<CircuitChange> changes;
    private final Map<CircuitName, List<MergedReports>> rows;
    private final Map<CircuitName, Integer> instances;
    private final Instant now;

    private RateLimitLosses(
            List<CircuitChange> changes,
            Map<CircuitName, List<MergedReports>> rows,
            Map<CircuitName, Integer> instances,
            Instant now) {
        this.changes = changes.stream()
                .filter(change ->
                        !rows.getOrDefault(change.circuit(), List.of()).isEmpty())
                .toList();
        this.rows = rows;
        this.instances = instances;
        this.now = now;
    }

    /**
     * A limit is judged on the last minute, unless its span is longer, and on all the rows.
     *
     * @param changes with those of the circuits that share a limit with one that changes
     */
    static List<CallLoss> of(
            List<CircuitChange> changes,
            Map<CircuitName, List<MergedReports>> rows,
            Map<CircuitName, Integer> instances,
            Instant now) {
        Map<CircuitName, List<MergedReports>> latest = new HashMap<>();
        rows.forEach((circuit, own) -> latest.put(
                circuit,
                own.stream()
                        .filter(row -> row.until().isAfter(now.minus(LATEST)))
                        .toList()));

        Map<CircuitName, CallLoss> found = new LinkedHashMap<>();
        Stream.concat(
                        new RateLimitLosses(changes, latest, instances, now)
                                .find()
                                .filter(RateLimitLosses::hasShortSpan),
                        new RateLimitLosses(changes, rows, instances, now).find())
                .forEach(loss -> found.putIfAbsent(loss.change().circuit(), loss));
        return List.copyOf(found.values());
    }

    private static boolean hasShortSpan(CallLoss loss) {
        return Objects.requireNonNull(loss.change().after().rateLimit())
                        .section()
                        .per()
                        .compareTo(LATEST)
                <= 0;
    }

    private Stream<CallLoss> find() {
        Map<CircuitName, Admission> before = admissions(CircuitChange::before);
        Map<CircuitName, Admission> after = admissions(CircuitChange::after);
        return changes.stream()
                .filter(change -> after.containsKey(change.circuit()))
                .flatMap(change -> loss(
                        change,
                        before.getOrDefault(change.circuit(), Admission.ALL),
                        after.getOrDefault(change.circuit(), Admission.ALL))
                        .stream())
                .filter(CallLoss::isMany);
    }

    private Optional<CallLoss> loss(CircuitChange change, Admission before, Admission after) {
        return TrafficSample.all(rowsOf(change)).map(sample -> {
            double asked = LimitDemand.asked(sample.traffic());
            double ran = LimitDemand.ran(sample.traffic());
            double lost = Math.min(ran, before.share() * asked) - after.share() * asked;
            return new CallLoss(CallLoss.Cause.RATE_LIMIT, change, sample, lost / ran, after.askedPerSecond());
        });
    }

    /** Of the circuits that are under a limit on this side. Those that share one lose the same part of their attempts. */
    private Map<CircuitName, Admission> admissions(Function<CircuitChange, ResolvedPolicy> side) {
        Map<LimitKey, List<CircuitChange>> byLimit = new HashMap<>();
        for (CircuitChange change : changes) {
            LimitKey.of(change.circuit(), side.apply(change))
                    .ifPresent(key -> byLimit.computeIfAbsent(key, first -> new ArrayList<>())
                            .add(change));
        }
        Map<CircuitName, Admission> admissions = new HashMap<>();
        for (List<CircuitChange> members : byLimit.values()) {
            RateLimitPolicy limit = Objects.requireNonNull(
                            side.apply(members.get(0)).rateLimit())
                    .section();
            LimitDemand demand = demandOf(members);
            Admission admission = new Admission(demand.admittedShare(limit), demand.perSecond());
            members.forEach(member -> admissions.put(member.circuit(), admission));
        }
        return admissions;
    }

    private LimitDemand demandOf(List<CircuitChange> members) {
        int most = members.stream()
                .mapToInt(member -> instances.getOrDefault(member.circuit(), 1))
                .max()
                .orElseThrow();
        return new LimitDemand(members.stream().map(this::rowsOf).toList(), most, now.minus(REPORT_LAG));
    }

    private List<MergedReports> rowsOf(CircuitChange change) {
        return rows.getOrDefault(change.circuit(), List.of());
    }
}
