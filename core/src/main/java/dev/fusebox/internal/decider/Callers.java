package dev.fusebox.internal.decider;

import dev.fusebox.internal.lease.CircuitReport;
import dev.fusebox.internal.lease.LeaseTerms;
import dev.fusebox.internal.lease.PoolRules;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The instances of one circuit, each with its latest report. */
final class Callers {
    private final Map<Instance, Caller> callers = new LinkedHashMap<>();

    Collection<Caller> all() {
        return callers.values();
    }

    List<Caller> where(Predicate<Caller> condition) {
        return all().stream().filter(condition).toList();
    }

    int size() {
        return callers.size();
    }

    boolean isEmpty() {
        return callers.isEmpty();
    }

    boolean has(Instance instance) {
        return callers.containsKey(instance);
    }

    /** Returns false for a report that has been overtaken, or with which the instance leaves. */
    boolean hear(Instance instance, CircuitReport report, long sentAt, long now) {
        Caller before = callers.get(instance);
        PoolRules rules = report.rules();
        if (before != null && sentAt <= before.sentAt()) {
            return false;
        }
        callers.compute(
                instance, (same, old) -> rules == null ? null : new Caller(instance, report, rules, sentAt, now));
        return rules != null;
    }

    /** Unless it has reported since, on another stream. */
    void leave(Instance instance, long lastSentAt) {
        callers.computeIfPresent(instance, (same, caller) -> caller.sentAt() > lastSentAt ? caller : null);
    }

    void forgetSilent(long now) {
        all().removeIf(caller -> now - caller.heardAt() > Caller.FORGOTTEN);
    }

    /** Those that most instances run, since a canary or a broken agent may run others. Of two that tie, the newer. */
    PoolRules commonRules() {
        Map<PoolRules, Integer> counts = new LinkedHashMap<>();
        all().forEach(caller -> counts.merge(caller.rules(), 1, Integer::sum));
        return Collections.max(
                        counts.entrySet(),
                        Map.Entry.<PoolRules, Integer>comparingByValue()
                                .thenComparing(entry -> entry.getKey().version()))
                .getKey();
    }

    /** As after a reset: nobody follows the trip, or most of those that make calls do not, and succeed. */
    boolean haveClosedWithout(long trip, long now) {
        int active = 0;
        int closed = 0;
        boolean followed = false;
        boolean seenByAny = false;
        for (Caller caller : all()) {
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
}
