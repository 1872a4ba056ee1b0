package dev.fusebox.controlplane.tuning.comparison;

import dev.fusebox.Policy;
import dev.fusebox.controlplane.editing.policy.Policies;
import dev.fusebox.controlplane.platform.api.NumberWording;
import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.controlplane.reporting.circuit.KnownCircuits;
import dev.fusebox.controlplane.reporting.circuit.PolicyResolver;
import dev.fusebox.controlplane.reporting.circuit.PolicyResolvers;
import dev.fusebox.controlplane.reporting.history.Timeline;
import dev.fusebox.controlplane.reporting.traffic.CircuitName;
import dev.fusebox.controlplane.reporting.traffic.TrafficHistory;
import dev.fusebox.controlplane.reporting.traffic.TrafficRow;
import dev.fusebox.controlplane.tuning.candidate.Candidate;
import dev.fusebox.internal.policy.CandidateMode;
import dev.fusebox.internal.policy.ResolvedPolicy;
import dev.fusebox.internal.policy.ResolvedPolicy.Sourced;
import dev.fusebox.internal.policy.Scope;
import dev.fusebox.internal.traffic.Counter;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/** Reads the traffic of a candidate and of the version that it would replace. */
@Singleton
class Comparisons {
    private static final int MOST_CIRCUITS = 20;
    private static final int MOST_NAMED = 100;
    private static final Duration CANARY_WINDOW = Duration.ofMinutes(10);
    private static final Duration SHADOW_WINDOW = Duration.ofDays(7);

    record Present(String service, String instance, Map<String, String> labels) {
        boolean runs(Candidate candidate) {
            return candidate.audience().includes(candidate.name(), service, instance, labels);
        }
    }

    /** A candidate's rows, by circuit. */
    record Rows(Candidate candidate, Instant from, Map<CircuitName, List<TrafficRow>> byCircuit) {
        /** Of what had been written by then. */
        CanaryJudge.Verdict verdict(Instant through) {
            return CanaryJudge.of(byCircuit.values().stream()
                    .map(rows -> rows.stream()
                            .filter(row -> !row.time().isAfter(through))
                            .toList())
                    .map(rows -> new CanaryJudge.Pair(Side.of(side(rows, true), 0), Side.of(side(rows, false), 0)))
                    .toList());
        }

        /** How long one side's reports may lag behind the other's. */
        Duration lag() {
            long interval = all().stream()
                    .mapToLong(row -> row.merged().worst().intervalMillis())
                    .max()
                    .orElse(0);
            return Duration.ofMillis(2 * Math.min(interval, 60_000) + 2000);
        }

        List<TrafficRow> all() {
            return byCircuit.values().stream().flatMap(List::stream).toList();
        }

        List<TrafficRow> side(List<TrafficRow> rows, boolean canary) {
            // Beside a new policy, the other instances report under whichever they have, or under none.
            return rows.stream()
                    .filter(row -> candidate.newPolicy()
                            || candidate.name().equals(row.key().policy()))
                    .filter(row -> isOfCanary(row.key()) == canary)
                    .toList();
        }

        private boolean isOfCanary(TrafficRow.Key key) {
            return candidate.name().equals(key.policy()) && Objects.equals(key.policyVersion(), candidate.version());
        }
    }

    private final KnownCircuits circuits;
    private final PolicyResolvers resolvers;
    private final Policies policies;
    private final TrafficHistory traffic;
    private final Timeline timeline;
    private final Sql sql;
    private final Clock clock;

    Comparisons(
            KnownCircuits circuits,
            PolicyResolvers resolvers,
            Policies policies,
            TrafficHistory traffic,
            Timeline timeline,
            Sql sql,
            Clock clock) {
        this.timeline = timeline;
        this.circuits = circuits;
        this.resolvers = resolvers;
        this.policies = policies;
        this.traffic = traffic;
        this.sql = sql;
        this.clock = clock;
    }

    Comparison of(Candidate candidate) {
        List<CircuitName> affected = affected(candidate);
        Rows rows = read(candidate, affected, candidate.mode() == CandidateMode.SHADOW ? SHADOW_WINDOW : CANARY_WINDOW);
        List<Present> present = present(affected);
        List<TrafficRow> live = rows.side(rows.all(), false);
        if (candidate.mode() == CandidateMode.SHADOW) {
            ShadowCoverage coverage =
                    new ShadowCoverage(policies.find(candidate.name()).orElseThrow(), candidate.draft());
            return ofShadow(rows, Side.of(live, present.size()), live, coverage);
        }
        List<String> names = present.stream()
                .filter(one -> one.runs(candidate))
                .map(Present::instance)
                .sorted()
                .toList();
        int chosen = names.size();
        Map<Long, Long> openings = timeline.countOpenings(candidate.name(), affected, rows.from());
        long ofCanary = openings.getOrDefault(candidate.version(), 0L);
        long ofLive = openings.values().stream().mapToLong(Long::longValue).sum() - ofCanary;
        CanaryJudge.Verdict verdict = rows.verdict(clock.instant());
        String summary = chosen == 0 && !present.isEmpty()
                ? "None of the " + present.size() + " instances falls in the canary; widen it, or check its labels."
                : verdict.sentence();
        return new Comparison(
                candidate,
                rows.from(),
                Side.of(live, present.size() - chosen).withAtLeast(ofLive),
                Side.of(rows.side(rows.all(), true), chosen).withAtLeast(ofCanary),
                null,
                verdict.judgement(),
                summary,
                names.stream().limit(MOST_NAMED).toList(),
                List.of());
    }

    Rows read(Candidate candidate, Duration window) {
        return read(candidate, affected(candidate), window);
    }

    private Rows read(Candidate candidate, List<CircuitName> affected, Duration window) {
        Instant from =
                Collections.max(List.of(candidate.since(), clock.instant().minus(window)));
        return new Rows(candidate, from, traffic.rowsLessDrills(affected, from, CANARY_WINDOW, Duration.ofHours(2)));
    }

    /** Where a more specific policy decides all that the draft changes, there is nothing to compare. */
    private List<CircuitName> affected(Candidate candidate) {
        Policy draft = candidate.draft();

        List<CircuitName> matched =
                KnownCircuits.within(Scope.of(draft), circuits.busiestFirst()).toList();
        Set<String> trying = present(matched).stream()
                .filter(one -> one.runs(candidate))
                .map(Present::service)
                .collect(Collectors.toSet());
        PolicyResolver live = resolvers.of(matched);
        PolicyResolver drafted = live.withDraft(draft);
        return matched.stream()
                .sorted(Comparator.comparing(circuit -> !trying.contains(circuit.service())))
                .limit(10 * MOST_CIRCUITS)
                .filter(circuit -> candidate.mode() == CandidateMode.SHADOW
                        ? PolicyResolver.isFromDraft(drafted.resolve(circuit).breaker())
                        : !sections(drafted.resolve(circuit)).equals(sections(live.resolve(circuit))))
                .limit(MOST_CIRCUITS)
                .toList();
    }

    private List<Present> present(List<CircuitName> some) {
        return sql.query(
                Present.class,
                "select service, instance, labels from agent_presence where not departed and service in (select jsonb_array_elements_text(?::jsonb))",
                some.stream().map(CircuitName::service).distinct().toList());
    }

    private static List<?> sections(ResolvedPolicy policy) {
        return policy.sections().values().stream().map(Sourced::section).toList();
    }

    private static Comparison ofShadow(Rows rows, Side live, List<TrafficRow> own, ShadowCoverage coverage) {
        ToLongFunction<Counter> total = counter -> own.stream()
                .mapToLong(row -> row.merged().traffic().count(counter))
                .sum();
        Comparison.ShadowTally shadow = new Comparison.ShadowTally(
                total.applyAsLong(Counter.SHADOW_TRIPS),
                total.applyAsLong(Counter.SHADOW_REJECTED),
                total.applyAsLong(Counter.SHADOW_REJECTED_SUCCESSES),
                total.applyAsLong(Counter.SHADOW_UNSEEN));
        String summary = live.calls() == 0
                ? "No call has been reported since the shadow began."
                : "Of " + NumberWording.count(live.calls(), "call") + ", the shadow would have rejected "
                        + NumberWording.number(shadow.rejections()) + " and opened "
                        + NumberWording.count(shadow.trips(), "time") + ". The live breaker rejected "
                        + NumberWording.number(total.applyAsLong(Counter.REJECTED_OPEN))
                        + " and opened " + NumberWording.count(live.trips(), "time") + ".";
        return new Comparison(
                rows.candidate(),
                rows.from(),
                live,
                null,
                shadow,
                null,
                coverage.summary(summary),
                List.of(),
                coverage.untested());
    }
}
