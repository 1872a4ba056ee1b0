package dev.fusebox.controlplane.tuning.replay;

import dev.fusebox.BreakerPolicy;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;

/** The latest outcomes of all a circuit's instances. Unlike a breaker's window, it goes on sliding while it is over a threshold. */
final class PooledWindow {
    private record Outcome(long time, boolean failed, boolean slow) {}

    private final Deque<Outcome> outcomes = new ArrayDeque<>();
    private final int mostCalls;
    private final long longest;
    private final long idleAfter;
    private final int minimumCalls;
    private final double failureRatePercent;
    private final double slowRatePercent;
    private int failures;
    private int slowCalls;

    PooledWindow(BreakerPolicy breaker) {
        boolean timed = breaker.windowTime().isPresent();
        mostCalls = timed ? Integer.MAX_VALUE : breaker.windowCalls();
        longest = breaker.windowTime().map(Duration::toNanos).orElse(Long.MAX_VALUE);
        idleAfter = timed ? Long.MAX_VALUE : breaker.windowIdle().toNanos();
        minimumCalls = breaker.minimumCalls();
        failureRatePercent = breaker.failureRatePercent();
        slowRatePercent = breaker.slowRatePercent();
    }

    void add(boolean failed, boolean slow, long now) {
        if (!outcomes.isEmpty() && now - outcomes.getLast().time() >= idleAfter) {
            clear();
        }
        outcomes.add(new Outcome(now, failed, slow));
        failures += failed ? 1 : 0;
        slowCalls += slow ? 1 : 0;
        while (outcomes.size() > mostCalls || now - outcomes.getFirst().time() >= longest) {
            Outcome oldest = outcomes.removeFirst();
            failures -= oldest.failed() ? 1 : 0;
            slowCalls -= oldest.slow() ? 1 : 0;
        }
    }

    boolean trips() {
        int calls = outcomes.size();
        return calls >= minimumCalls
                && (100.0 * failures >= failureRatePercent * calls || 100.0 * slowCalls >= slowRatePercent * calls);
    }

    void clear() {
        outcomes.clear();
        failures = 0;
        slowCalls = 0;
    }
}
