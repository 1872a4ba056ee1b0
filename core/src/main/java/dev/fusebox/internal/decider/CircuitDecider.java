package dev.fusebox.internal.decider;

import dev.fusebox.CircuitState;
import dev.fusebox.internal.breaker.Evidence;
import dev.fusebox.internal.lease.CircuitReport;
import dev.fusebox.internal.lease.FleetVerdict;
import dev.fusebox.internal.lease.LeaseTerms;
import dev.fusebox.internal.lease.PoolRules;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Decides for one circuit. While few of its instances fail, it hears only which do. Once a quarter do, it asks all for their latest
 * calls. It opens when the pooled window trips, and more than one instance and most of those that made calls are failing.
 */
final class CircuitDecider {
    private static final long ANNOUNCE_EVERY = LeaseTerms.VERDICT_LASTS / 3;

    /** How long an instance has to answer, and how long before the trials they are asked who has calls. */
    private static final long ANSWER_TIME = 500;

    /** An instance that has said nothing for this long is forgotten. */
    private static final long FORGOTTEN = 3_600_000;

    /** The time for which a trip stands, whoever follows it. */
    private static final long SHORTEST_TRIP = 2000;

    /** The open circuit, in its present round. */
    private record Opening(
            int round, long at, long coolDown, long failingSince, Evidence evidence, TrialRound trials) {}

    private final Map<Instance, Caller> callers = new LinkedHashMap<>();
    private final Set<Instance> failedTrials = new HashSet<>();
    private final String service;
    private final String endpoint;
    private final long term;
    private final LongSupplier numbers;
    private @Nullable Opening opening;
    private long trip;
    private long closedAt;
    private long number;
    private long announcedIn;
    private long announcedAt;
    private boolean asking;
    private long askedAt;
    private long askedIn;

    /** Each number that it draws is greater than the last. */
    CircuitDecider(String service, String endpoint, long term, LongSupplier numbers) {
        this.service = service;
        this.endpoint = endpoint;
        this.term = term;
        this.numbers = numbers;
    }

    /** Whether time alone changes nothing. */
    boolean isAtRest(long now) {
        return opening == null && !asking && (trip == 0 || now - closedAt > LeaseTerms.VERDICT_LASTS);
    }

    boolean isEmpty(long now) {
        callers.values().removeIf(caller -> now - caller.heardAt() > FORGOTTEN);
        return callers.isEmpty() && (opening == null ? isAtRest(now) : now - opening.at() > opening.coolDown());
    }

    boolean has(Instance instance) {
        return callers.containsKey(instance);
    }

    void hear(Instance instance, CircuitReport report, long sentAt, long now) {
        Caller before = callers.get(instance);
        PoolRules rules = report.rules();
        if (before != null && sentAt <= before.sentAt()) {
            return;
        }
        if (rules == null) {
            callers.remove(instance);
            return;
        }
        callers.put(instance, new Caller(instance, report, rules, sentAt, now));
        FleetVerdict seen = report.seen();
        if (opening != null
                && seen != null
                && seen.term() == term
                && seen.trip() == trip
                && seen.round() == opening.round()) {
            opening.trials().hear(instance, report.trials(), seen, now);
        }
    }

    /** Unless it has reported since, on another stream. */
    void leave(Instance instance, long lastSentAt) {
        callers.computeIfPresent(instance, (same, caller) -> caller.sentAt() > lastSentAt ? caller : null);
    }

    void decide(boolean mayTrip, long now, Decisions decisions) {
        if (opening == null && trip == 0) {
            takeOver(now);
        }
        if (opening == null) {
            watch(mayTrip, now, decisions);
        } else if (!callers.isEmpty()) {
            recover(opening, now, decisions);
        }
        if (number != announcedIn || (!isAtRest(now) && now - announcedAt >= ANNOUNCE_EVERY)) {
            announcedIn = number;
            announcedAt = now;
            decisions.announcements().add(announcement(now));
        }
    }

    /** Carries on with the trip of an earlier decider, on the word of two instances. */
    private void takeOver(long now) {
        Map<Long, Caller> witnesses = new HashMap<>();
        for (Caller caller : callers.values()) {
            FleetVerdict seen = caller.report().seen();
            Evidence evidence = seen == null ? null : seen.evidence();
            if (seen != null
                    && evidence != null
                    && caller.report().following()
                    && witnesses.put(seen.trip(), caller) != null) {
                FleetVerdict verdict = seen.after(now - caller.heardAt());
                long coolDown = commonRules().coolDown(verdict.round());
                long openedAt = now - Math.max(0, coolDown - verdict.coolDownLeft());
                trip = verdict.trip();
                open(new Opening(verdict.round(), openedAt, coolDown, now - verdict.age(), evidence, new TrialRound()));
                return;
            }
        }
    }

    private void watch(boolean mayTrip, long now, Decisions decisions) {
        int active = 0;
        int failing = 0;
        for (Caller caller : callers.values()) {
            boolean counts = caller.isFailing()
                    ? caller.calledWithin(caller.rules().windowMillis() + LeaseTerms.ACTIVE_FOR, now)
                    : caller.calledWithin(LeaseTerms.ACTIVE_FOR, now);
            active += counts ? 1 : 0;
            failing += counts && caller.isFailing() ? 1 : 0;
        }
        // It takes fewer to go on asking than to begin.
        ask(failing > 1 && failing * (asking ? 6 : 4) >= active, now);
        if (mayTrip && asking && failing * 2 > active && haveAnswered(now)) {
            judge(now, decisions);
        }
    }

    private boolean haveAnswered(long now) {
        return now - askedAt >= ANSWER_TIME + reportEvery()
                || callers.values().stream().allMatch(caller -> caller.hasSeen(term, askedIn));
    }

    private void judge(long now, Decisions decisions) {
        PoolRules rules = commonRules();
        PooledWindow window = PooledWindow.of(callers.values(), rules, now);
        List<Caller> active = callers.values().stream()
                .filter(caller -> caller.calledWithin(Math.max(LeaseTerms.ACTIVE_FOR, window.reach()), now))
                .toList();
        List<Caller> failing = active.stream()
                .filter(Caller::isFailing)
                .sorted(Comparator.comparingLong(Caller::failingSince))
                .toList();
        if (!window.trips(rules) || failing.size() < 2 || failing.size() * 2 <= active.size()) {
            return;
        }
        // Not the first, whose failure may have had another cause.
        long failingSince = failing.get(failing.size() / 4).failingSince();
        Evidence evidence = rules.evidence(window.calls(), window.failures(), window.slow());
        trip = term + numbers.getAsLong();
        failedTrials.clear();
        open(new Opening(0, now, rules.coolDown(0), failingSince, evidence, new TrialRound()));
        String cause = rules.excess(window.calls(), window.failures(), 0) >= 0 ? "failure-rate" : "slow-rate";
        List<Instance> instances = failing.stream().map(Caller::instance).toList();
        decisions.transitions().add(transition(CircuitState.CLOSED, cause, evidence, instances, now));
    }

    private void recover(Opening open, long now, Decisions decisions) {
        PoolRules rules = commonRules();
        if (now - open.at() >= SHORTEST_TRIP && haveClosedWithoutFleet(now)) {
            close(now);
            decisions.transitions().add(transition(CircuitState.OPEN, "instances-closed", null, List.of(), now));
            return;
        }
        long coolDownLeft = coolDownLeft(open, now);
        ask(coolDownLeft <= ANSWER_TIME, now);
        PooledWindow trials = open.trials().outcomes();
        if (trials.calls() >= rules.probes()) {
            endRound(open, rules, trials, now, decisions);
        } else if (coolDownLeft == 0) {
            List<Caller> followers = callers.values().stream()
                    .filter(caller -> caller.report().following())
                    .toList();
            long next = numbers.getAsLong();
            number = open.trials().assign(rules.probes(), followers, failedTrials, next, now) ? next : number;
        }
    }

    private void endRound(Opening open, PoolRules rules, PooledWindow trials, long now, Decisions decisions) {
        Evidence evidence = rules.evidence(trials.calls(), trials.failures(), trials.slow());
        List<Instance> instances = open.trials().instances();
        boolean failed = rules.excess(trials.calls(), trials.failures(), trials.slow()) >= 0;
        if (failed) {
            failedTrials.retainAll(
                    failedTrials.size() + instances.size() < callers.size() ? callers.keySet() : Set.of());
            failedTrials.addAll(instances);
            int round = open.round() + 1;
            open(new Opening(round, now, rules.coolDown(round), open.failingSince(), evidence, new TrialRound()));
        } else {
            close(now);
        }
        String cause = failed ? "trials-failed" : "trials-passed";
        decisions.transitions().add(transition(CircuitState.HALF_OPEN, cause, evidence, instances, now));
    }

    /** As after a reset: nobody follows the trip, or most of those that make calls do not, and succeed. */
    private boolean haveClosedWithoutFleet(long now) {
        int active = 0;
        int closed = 0;
        boolean followed = false;
        boolean seenByAny = false;
        for (Caller caller : callers.values()) {
            CircuitReport report = caller.report();
            boolean seen = report.seen() != null && report.seen().trip() == trip;
            boolean counts = caller.calledWithin(LeaseTerms.ACTIVE_FOR, now);
            seenByAny |= seen;
            followed |= report.following() || !seen;
            active += counts ? 1 : 0;
            closed += counts && seen && !report.following() && !report.isFailing() ? 1 : 0;
        }
        return seenByAny && (!followed || closed * 2 > active);
    }

    private void open(Opening given) {
        opening = given;
        asking = false;
        number = numbers.getAsLong();
    }

    private void close(long now) {
        opening = null;
        asking = false;
        closedAt = now;
        number = numbers.getAsLong();
    }

    private void ask(boolean wanted, long now) {
        if (wanted != asking) {
            asking = wanted;
            number = numbers.getAsLong();
            askedAt = now;
            askedIn = number;
        }
    }

    /** An edit can shorten a cool-down, but not lengthen it. */
    private long coolDownLeft(Opening open, long now) {
        long coolDown = callers.isEmpty()
                ? open.coolDown()
                : Math.min(open.coolDown(), commonRules().coolDown(open.round()));
        return Math.max(0, coolDown - (now - open.at()));
    }

    /** So that a circuit causes at most about a thousand reports a second. */
    private long reportEvery() {
        return Math.max(50, callers.size());
    }

    /** Those that most instances run, since a canary or a broken agent may run others. Of two that tie, the newer. */
    private PoolRules commonRules() {
        Map<PoolRules, Integer> counts = new LinkedHashMap<>();
        callers.values().forEach(caller -> counts.merge(caller.rules(), 1, Integer::sum));
        return Collections.max(
                        counts.entrySet(),
                        Map.Entry.<PoolRules, Integer>comparingByValue()
                                .thenComparing(entry -> entry.getKey().version()))
                .getKey();
    }

    private Announcement announcement(long now) {
        long every = asking ? reportEvery() : 0;
        Opening open = opening;
        if (open == null) {
            long age = trip == 0 ? 0 : now - closedAt;
            return new Announcement(
                    service, new FleetVerdict(endpoint, term, number, trip, 0, age, 0, every, 0, null), Map.of());
        }
        FleetVerdict verdict = new FleetVerdict(
                endpoint,
                term,
                number,
                trip,
                open.round(),
                now - open.failingSince(),
                coolDownLeft(open, now),
                every,
                0,
                open.evidence());
        return new Announcement(service, verdict, open.trials().allowedById());
    }

    private FleetTransition transition(
            CircuitState from, String cause, @Nullable Evidence evidence, List<Instance> instances, long now) {
        long active = callers.values().stream()
                .filter(caller -> caller.calledWithin(LeaseTerms.ACTIVE_FOR, now))
                .count();
        return new FleetTransition(
                service,
                endpoint,
                from,
                opening == null ? CircuitState.CLOSED : CircuitState.OPEN,
                cause,
                commonRules(),
                evidence,
                instances,
                (int) Math.max(active, instances.size()),
                opening == null ? 0 : opening.coolDown());
    }
}
