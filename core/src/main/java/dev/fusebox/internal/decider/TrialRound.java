package dev.fusebox.internal.decider;

import dev.fusebox.internal.breaker.BreakerReading.TrialCounts;
import dev.fusebox.internal.lease.CircuitReport;
import dev.fusebox.internal.lease.FleetVerdict;
import dev.fusebox.internal.lease.LeaseTerms;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One round of a circuit's trials. They go to the instances that will call soonest. One that is not used is taken back, and goes to
 * another instance only once the first has confirmed that, or its verdict has lapsed. Where calls are too rare for that guess, every
 * instance may make trials, and the first outcomes decide.
 */
final class TrialRound {
    private static final long PATIENCE = 2000;

    /** After so many trials have gone unused while others were rejected, it stops guessing. */
    private static final int WRONG_GUESSES = 2;

    private static final class Assignment {
        int allowed;

        /** As many as the instance may believe that it is allowed. */
        int reserved;

        TrialCounts counts = TrialCounts.NONE;
        long changedAt;
        long changedIn;
        long heardAt;
    }

    private final Map<Instance, Assignment> assignments = new HashMap<>();
    private int wrongGuesses;

    /** A round that goes on from this one's knowledge of how rare the calls are. */
    TrialRound again() {
        TrialRound next = new TrialRound();
        next.wrongGuesses = wrongGuesses;
        return next;
    }

    /** The verdict is the one of this round that the instance had seen. */
    void hear(Instance instance, TrialCounts counts, FleetVerdict seen, long now) {
        Assignment assignment = assignments.get(instance);
        if (assignment == null
                || counts.started() > assignment.reserved
                || counts.calls() < assignment.counts.calls()) {
            return;
        }
        if (!counts.equals(assignment.counts)) {
            assignment.changedAt = now;
        }
        assignment.counts = counts;
        assignment.heardAt = now;
        if (seen.number() >= assignment.changedIn) {
            assignment.reserved = Math.max(assignment.allowed, counts.started());
        }
    }

    /** Returns whether anything has changed, which the verdict of this number is then to say. */
    boolean assign(int probes, List<Caller> eligible, Set<Instance> failedBefore, long number, long now) {
        if (wrongGuesses >= WRONG_GUESSES) {
            return allowAll(probes, eligible, number, now);
        }
        List<Caller> candidates = candidates(eligible, failedBefore, now);
        boolean changed = false;
        int left = probes;
        for (Map.Entry<Instance, Assignment> entry : assignments.entrySet()) {
            changed |= takeBackIfUnused(entry.getKey(), entry.getValue(), eligible, candidates, number, now);
            left -= entry.getValue().reserved;
        }
        for (int index = 0; index < candidates.size() && left > 0; index++) {
            int given = -Math.floorDiv(-left, candidates.size() - index);
            Instance instance = candidates.get(index).instance();
            allow(instance, assignmentOf(instance).reserved + given, number, now);
            left -= given;
            changed = true;
        }
        return changed;
    }

    Map<String, Integer> allowedById() {
        Map<String, Integer> allowed = new HashMap<>();
        assignments.forEach((instance, assignment) -> allowed.put(instance.id(), assignment.allowed));
        return allowed;
    }

    PooledWindow outcomes() {
        List<TrialCounts> all = assignments.values().stream()
                .map(assignment -> assignment.counts)
                .toList();
        return new PooledWindow(
                all.stream().mapToLong(TrialCounts::calls).sum(),
                all.stream().mapToLong(TrialCounts::failures).sum(),
                all.stream().mapToLong(TrialCounts::slow).sum(),
                0);
    }

    /** Those that have made a trial. */
    List<Instance> instances() {
        return assignments.entrySet().stream()
                .filter(entry -> entry.getValue().counts.calls() > 0)
                .map(Map.Entry::getKey)
                .sorted(Comparator.comparing(Instance::name))
                .toList();
    }

    private boolean allowAll(int probes, List<Caller> eligible, long number, long now) {
        List<Instance> lacking = eligible.stream()
                .map(Caller::instance)
                .filter(instance -> assignmentOf(instance).allowed < probes)
                .toList();
        lacking.forEach(instance -> allow(instance, probes, number, now));
        return !lacking.isEmpty();
    }

    private void allow(Instance instance, int trials, long number, long now) {
        Assignment assignment = assignmentOf(instance);
        assignment.reserved = trials;
        assignment.allowed = trials;
        assignment.changedAt = now;
        assignment.changedIn = number;
        assignment.heardAt = now;
    }

    private Assignment assignmentOf(Instance instance) {
        return assignments.computeIfAbsent(instance, absent -> new Assignment());
    }

    private boolean takeBackIfUnused(
            Instance instance,
            Assignment assignment,
            List<Caller> eligible,
            List<Caller> candidates,
            long number,
            long now) {
        TrialCounts counts = assignment.counts;
        long waited = now - assignment.changedAt;
        boolean silent = now - assignment.heardAt > LeaseTerms.VERDICT_LASTS;
        boolean passedOver = waited > PATIENCE
                && eligible.stream()
                        .anyMatch(other -> !other.instance().equals(instance) && other.calledWithin(waited, now))
                && (waited > 5 * PATIENCE
                        || candidates.stream()
                                .noneMatch(other -> other.instance().equals(instance)));
        int keeps = silent ? counts.calls() : counts.started();
        if ((silent || passedOver) && assignment.allowed > keeps) {
            wrongGuesses += silent ? 0 : 1;
            assignment.allowed = keeps;
            assignment.changedAt = now;
            assignment.changedIn = number;
            return true;
        }
        if (silent && waited > PATIENCE) {
            assignment.reserved = keeps;
        }
        return false;
    }

    private List<Caller> candidates(List<Caller> followers, Set<Instance> failedBefore, long now) {
        List<Caller> callers = followers.stream()
                .filter(caller -> caller.report().idle() != CircuitReport.NEVER && !hasFallenSilent(caller, now))
                .toList();
        long soonest = callers.stream()
                .mapToLong(caller -> caller.nextCallIn(now))
                .min()
                .orElse(0);
        return callers.stream()
                .filter(caller -> caller.nextCallIn(now) <= Math.max(PATIENCE, 2 * soonest))
                .sorted(Comparator.comparing(
                                (Caller caller) -> hasLeftUnused(caller) || failedBefore.contains(caller.instance()))
                        .thenComparingLong(caller -> caller.nextCallIn(now)))
                .toList();
    }

    private boolean hasFallenSilent(Caller caller, long now) {
        Assignment assignment = assignments.get(caller.instance());
        return assignment != null && now - Math.max(assignment.heardAt, caller.heardAt()) > LeaseTerms.VERDICT_LASTS;
    }

    private boolean hasLeftUnused(Caller caller) {
        Assignment assignment = assignments.get(caller.instance());
        return assignment != null && assignment.allowed == 0;
    }
}
