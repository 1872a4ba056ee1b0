package dev.fusebox.controlplane.tuning.advice;

import dev.fusebox.Policy;
import dev.fusebox.controlplane.platform.api.NumberWording;
import dev.fusebox.internal.format.Durations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Works out a policy that would leave all these circuits alone on a normal day. */
final class Suggester {
    private static final Duration OPEN_FOR = Duration.ofSeconds(30);
    private static final int LOWEST_THRESHOLD = 25;
    private static final int USUAL_THRESHOLD = 50;

    /** What the dependency has promised. */
    record Agreement(Optional<Duration> latency, Optional<Double> availabilityPercent) {}

    private final List<CheckedCircuit> subjects;
    private final Agreement agreed;
    private final Map<String, Map<String, Object>> sections = new LinkedHashMap<>();
    private final List<Suggestion.Reason> reasons = new ArrayList<>();

    private Suggester(List<CheckedCircuit> subjects, Agreement agreed) {
        this.subjects = subjects;
        this.agreed = agreed;
    }

    /** There is at least one subject, and each has a norm. */
    static Suggestion of(List<CheckedCircuit> subjects, Agreement agreed) {
        Suggester suggester = new Suggester(subjects, agreed);
        Duration perAttempt = suggester.timeout();
        suggester.breaker();
        suggester.retry(perAttempt);
        suggester.bulkhead();
        Map<String, Object> fields = new HashMap<>(subjects.get(0).draft().toMap());
        fields.putAll(suggester.sections);
        return new Suggestion(Policy.fromMap(fields).toMap(), suggester.reasons);
    }

    private Duration timeout() {
        double p99 = most(subject -> subject.latency(0.99));
        String seen = "99% of healthy calls take under " + NumberWording.nanos(p99);
        double promised =
                agreed.latency().map(latency -> (double) latency.toNanos()).orElse(0.0);
        Duration limit =
                CheckedCircuit.roundedUp(agreed.latency().isPresent() ? 1.5 * Math.max(promised, p99) : 3 * p99);
        String reason = agreed.latency()
                .map(latency -> p99 > promised
                        ? seen + ", which misses the agreed " + Durations.format(latency)
                                + ". This is half as much again as what it really takes."
                        : "Half as much again as the agreed " + Durations.format(latency) + ". " + seen + ".")
                .orElse(seen + ". This is three times that, rounded up.");
        put("timeout", "perAttempt", Durations.format(limit), reason);
        return limit;
    }

    private void breaker() {
        double seen =
                most(subject -> Math.pow(Math.sqrt((double) subject.healthy().failedAttempts()) + 1, 2)
                        / subject.healthy().judgedAttempts());
        double share = Math.max(
                seen,
                agreed.availabilityPercent().map(percent -> 1 - percent / 100).orElse(0.0));
        double perSecond = subjects.stream()
                .mapToDouble(subject -> FalseTripEstimate.judgedCalls(subject.healthy())
                        / subject.usual().seconds())
                .sum();
        FalseTripEstimate chance = new FalseTripEstimate(
                Math.min(share, 1),
                perSecond,
                subjects.stream().mapToDouble(CheckedCircuit::instances).sum());
        int from = agreed.availabilityPercent().isPresent() ? LOWEST_THRESHOLD : USUAL_THRESHOLD;
        int window = IntStream.of(20, 50, 100)
                .filter(calls -> chance.quietThreshold(calls, from, USUAL_THRESHOLD, OPEN_FOR)
                        .isPresent())
                .findFirst()
                .orElse(200);
        int threshold = chance.quietThreshold(window, from, 100, OPEN_FOR).orElse(100);
        String basis = share > seen
                ? "With the " + NumberWording.percent(share) + " of failures that the agreement allows"
                : "With up to " + NumberWording.percent(share) + " of calls failing, as the traffic suggests";
        put(
                "breaker",
                "failureRatePercent",
                threshold,
                basis + ", chance reaches it less than once a month. It is the lowest such value of " + from
                        + "% or more.");
        put(
                "breaker",
                "windowCalls",
                window,
                "The smallest usual window that is safe from chance. An instance fills it in about "
                        + NumberWording.about(window * chance.instances() / perSecond) + " s.");
        put(
                "breaker",
                "minimumCalls",
                window,
                "A verdict on less than the whole window would be open to chance again.");
        put(
                "breaker",
                "openFor",
                Durations.format(OPEN_FOR),
                "The default: time for a restart or a failover. Healthy traffic says nothing of it.");
    }

    private void retry(Duration perAttempt) {
        if (subjects.stream()
                .noneMatch(subject -> subject.usual().all().traffic().idempotent())) {
            reasons.add(new Suggestion.Reason("retry", "none", "Code marks none of these calls idempotent."));
            return;
        }
        double seen = most(subject ->
                (double) subject.healthy().failedAttempts() / subject.healthy().judgedAttempts());
        double share = Math.max(
                seen,
                agreed.availabilityPercent().map(percent -> 1 - percent / 100).orElse(0.0));
        int attempts = share > 0.01 ? 3 : 2;
        put(
                "retry",
                "maxAttempts",
                attempts,
                "With " + NumberWording.percent(share) + " of attempts failing, "
                        + NumberWording.percent(Math.pow(share, attempts))
                        + " of calls would. Jitter and the budget are the defaults.");
        Duration total = CheckedCircuit.roundedUp((double)
                perAttempt.multipliedBy(attempts).plusMillis(100L * attempts).toNanos());
        put("timeout", "total", Durations.format(total), "Room for " + attempts + " slow attempts and their waits.");
    }

    private void bulkhead() {
        int peak = (int) most(subject -> subject.healthy().peakConcurrency());
        double promised = agreed.latency()
                .map(latency -> latency.toMillis()
                        / 1000.0
                        * most(subject -> subject.usual().healthy().highestRate()))
                .orElse(0.0);
        int limit = (int) Math.max(10, 2 * Math.max(peak, Math.ceil(promised)));
        put(
                "bulkhead",
                "maxConcurrent",
                limit,
                "A healthy instance has run " + NumberWording.count(peak, "call") + " at once"
                        + (promised > peak
                                ? ", and at the agreed latency would run " + NumberWording.about(promised)
                                : "")
                        + ". This is about twice that, and at least 10.");
        if (AdaptiveBulkheadCheck.neverBinds(limit, peak)) {
            put(
                    "bulkhead",
                    "adaptive",
                    true,
                    "That is far above the usual, so let the limit fall as soon as a queue forms.");
        }
    }

    private double most(ToDoubleFunction<CheckedCircuit> measure) {
        return subjects.stream().mapToDouble(measure).max().orElseThrow();
    }

    private void put(String section, String field, Object value, String reason) {
        sections.computeIfAbsent(section, first -> new HashMap<>()).put(field, value);
        reasons.add(new Suggestion.Reason(section + "." + field, value.toString(), reason));
    }
}
