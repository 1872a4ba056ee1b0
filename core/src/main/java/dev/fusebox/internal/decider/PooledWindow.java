package dev.fusebox.internal.decider;

import dev.fusebox.internal.breaker.Outcomes;
import dev.fusebox.internal.lease.PoolRules;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/**
 * The latest calls of a circuit's instances, taken together.
 *
 * @param reach how many milliseconds back it goes
 */
record PooledWindow(long calls, long failures, long slow, long reach) {
    static PooledWindow of(Collection<Caller> callers, PoolRules rules, long now) {
        List<Outcomes> newestFirst = callers.stream()
                .flatMap(caller -> caller.report().recent().stream()
                        .map(one -> new Outcomes(
                                one.ageMillis() + now - caller.heardAt(), one.calls(), one.failures(), one.slow())))
                .filter(outcomes -> outcomes.ageMillis() < rules.windowMillis())
                .sorted(Comparator.comparingLong(Outcomes::ageMillis))
                .toList();
        PooledWindow window = new PooledWindow(0, 0, 0, 0);
        long size = rules.windowCalls() > 0 ? rules.windowCalls() : Long.MAX_VALUE;
        for (int index = 0; index < newestFirst.size() && window.calls < size; index++) {
            window = window.with(newestFirst.get(index), size - window.calls);
        }
        return window;
    }

    boolean trips(PoolRules rules) {
        return calls >= rules.minimumCalls() && rules.excess(calls, failures, slow) >= 0;
    }

    private PooledWindow with(Outcomes older, long room) {
        long taken = Math.min(room, older.calls());
        return new PooledWindow(
                calls + taken,
                failures + older.failures() * taken / older.calls(),
                slow + older.slow() * taken / older.calls(),
                older.ageMillis());
    }
}
