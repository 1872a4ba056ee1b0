package dev.fusebox.internal.decider;

import dev.fusebox.CircuitState;
import dev.fusebox.internal.breaker.Evidence;
import dev.fusebox.internal.lease.CircuitReport;
import dev.fusebox.internal.lease.FleetVerdict;
import dev.fusebox.internal.lease.LeaseTerms;
import dev.fusebox.internal.lease.PoolRules;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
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

    /** The time for which a trip stands, whoever follows it. */
    private static final long SHORTEST_TRIP = 2000;

    /** For at least this long after a cool-down, or as long as that lasted. */
    private static final long UNTRIED_GO_FIRST = 10_000;

    /** The open circuit, in its present round. */
    private record Opening(
            int round, long at, long coolDown, long failingSince, Evidence evidence, TrialRound trials) {}

    private final Callers callers = new Callers();
    private final Set<Instance> failedTrials = new HashSet<>();
    private final String service;
    private final String endpoint;
    private final long term;
    private final LongSupplier numbers;
    private @Nullable Opening opening;
    private long trip;
    private long openedAt;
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
        callers.forgetSilent(now);
        return callers.isEmpty() && (opening == null ? isAtRest(now) : now - opening.at() > opening.coolDown());
    }

    boolean has(Instance instance) {
        return callers.has(instance);
    }

    void hear(Instance instance, CircuitReport report, long sentAt, long now) {
        FleetVerdict seen = report.seen();
        if (callers.hear(instance, report, sentAt, now)
                && opening != null
                && seen != null
                && seen.term() == term
                && seen.trip() == trip
                && seen.round() == opening.round()) {
            opening.trials().hear(instance, report.trials(), seen, now);
        }
    }

    void leave(Instance instance, long lastSentAt) {
        callers.leave(instance, lastSentAt);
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
        for (Caller caller : callers.all()) {
            FleetVerdict seen = caller.report().seen();
            Evidence evidence = seen == null ? null : seen.evidence();
            if (seen != null
                    && evidence != null
                    && caller.report().following()
                    && witnesses.put(seen.trip(), caller) != null) {
                FleetVerdict verdict = seen.after(now - caller.heardAt());
                long coolDown = callers.commonRules().coolDown(verdict.round());
                openedAt = now - Math.max(0, coolDown - verdict.coolDownLeft());
                trip = verdict.trip();
                open(new Opening(verdict.round(), openedAt, coolDown, now - verdict.age(), evidence, new TrialRound()));
                return;
            }
        }
    }

    private void watch(boolean mayTrip, long now, Decisions decisions) {
        int active = 0;
        int failing = 0;
        for (Caller caller : callers.all()) {
            boolean counts = caller.counts(now);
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
                || callers.all().stream().allMatch(caller -> caller.hasSeen(term, askedIn));
    }

    private void judge(long now, Decisions decisions) {
        PoolRules rules = callers.commonRules();
        PooledWindow window = PooledWindow.of(callers.all(), rules, now);
        List<Caller> active = callers.where(caller -> caller.counts(now) || caller.calledWithin(window.reach(), now));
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
        openedAt = now;
        failedTrials.clear();
        open(new Opening(0, now, rules.coolDown(0), failingSince, evidence, new TrialRound()));
        String cause = rules.excess(window.calls(), window.failures(), 0) >= 0 ? "failure-rate" : "slow-rate";
        List<Instance> instances = failing.stream().map(Caller::instance).toList();
        decisions.transitions().add(transition(CircuitState.CLOSED, cause, evidence, instances, now));
    }

    private void recover(Opening open, long now, Decisions decisions) {
        PoolRules rules = callers.commonRules();
        if (now - open.at() >= SHORTEST_TRIP && callers.haveClosedWithout(trip, now)) {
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
            long next = numbers.getAsLong();
            number = open.trials().assign(rules.probes(), eligibleForTrials(open, now), failedTrials, next, now)
                    ? next
                    : number;
        }
    }

    /** Those whose trials have failed may be sick themselves, so the others that the trip has rejected get some time to go first. */
    private List<Caller> eligibleForTrials(Opening open, long now) {
        List<Caller> followers = callers.where(caller -> caller.report().following());
        List<Caller> untried = followers.stream()
                .filter(caller -> !failedTrials.contains(caller.instance()))
                .toList();
        long coolDown = Math.min(open.coolDown(), callers.commonRules().coolDown(open.round()));
        boolean theirTime = now - open.at() - coolDown < Math.max(coolDown, UNTRIED_GO_FIRST);
        return theirTime && untried.stream().anyMatch(caller -> caller.calledWithin(now - openedAt, now))
                ? untried
                : followers;
    }

    private void endRound(Opening open, PoolRules rules, PooledWindow trials, long now, Decisions decisions) {
        Evidence evidence = rules.evidence(trials.calls(), trials.failures(), trials.slow());
        List<Instance> instances = open.trials().instances();
        boolean failed = rules.excess(trials.calls(), trials.failures(), trials.slow()) >= 0;
        if (failed) {
            TrialRound next =
                    failedTrials.containsAll(instances) ? open.trials().again() : new TrialRound();
            boolean someAreUntried = failedTrials.size() + instances.size() < callers.size();
            failedTrials.removeIf(instance -> !someAreUntried || !callers.has(instance));
            failedTrials.addAll(instances);
            int round = open.round() + 1;
            open(new Opening(round, now, rules.coolDown(round), open.failingSince(), evidence, next));
        } else {
            close(now);
        }
        String cause = failed ? "trials-failed" : "trials-passed";
        decisions.transitions().add(transition(CircuitState.HALF_OPEN, cause, evidence, instances, now));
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
                : Math.min(open.coolDown(), callers.commonRules().coolDown(open.round()));
        return Math.max(0, coolDown - (now - open.at()));
    }

    /** So that a circuit causes at most about a thousand reports a second. */
    private long reportEvery() {
        return Math.max(50, callers.size());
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
        int active = callers.where(caller -> caller.calledWithin(LeaseTerms.ACTIVE_FOR, now))
                .size();
        return new FleetTransition(
                service,
                endpoint,
                from,
                opening == null ? CircuitState.CLOSED : CircuitState.OPEN,
                cause,
                callers.commonRules(),
                evidence,
                instances,
                Math.max(active, instances.size()),
                opening == null ? 0 : opening.coolDown());
    }
}
