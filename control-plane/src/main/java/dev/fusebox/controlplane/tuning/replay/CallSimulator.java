package dev.fusebox.controlplane.tuning.replay;

import dev.fusebox.CircuitState;
import dev.fusebox.internal.breaker.Breaker;
import dev.fusebox.internal.breaker.BreakerRules;
import dev.fusebox.internal.breaker.Ticket;
import dev.fusebox.internal.breaker.Transition;
import dev.fusebox.internal.time.Environment;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** Plays evenly spaced calls to core's own breaker, as one instance. It is the breaker's environment too. */
final class CallSimulator implements Environment {
    private final SplittableRandom random;
    private final Breaker breaker;
    private final Instant origin;
    private final List<Replay.OpenSpell> spells = new ArrayList<>();
    private long now;
    private double owed;
    private double weight;
    private double trips;
    private double rejected;

    CallSimulator(BreakerRules rules, Instant origin, long seed) {
        this.random = new SplittableRandom(seed);
        this.origin = origin;
        this.breaker = new Breaker(rules, this, this::transitioned, 0);
    }

    /**
     * Plays one stretch in which the odds stay the same.
     *
     * @param start seconds from the origin
     * @param instances how many this one stands for
     */
    void play(double start, double seconds, double calls, double failing, double slow, double instances) {
        weight = instances;
        owed += calls;
        long count = (long) owed;
        owed -= (double) count;
        for (long call = 0; call < count; call++) {
            now = (long) ((start + seconds * (call + 0.5) / count) * 1e9);
            Ticket ticket = breaker.admit(now, false);
            if (ticket == null) {
                rejected += weight;
            } else {
                ticket.record(
                        failing > 0 && random.nextDouble() < failing, slow > 0 && random.nextDouble() < slow, now);
            }
        }
    }

    double trips() {
        return trips;
    }

    double rejected() {
        return rejected;
    }

    /** The last has no end if the breaker was still not closed. */
    List<Replay.OpenSpell> spells() {
        return spells;
    }

    @Override
    public long nanos() {
        return now;
    }

    @Override
    public double random() {
        return random.nextDouble();
    }

    /** The next call notices the end of a cool-down, and no trial hangs. */
    @Override
    public Timer schedule(long delayNanos, Runnable task) {
        return Timer.NONE;
    }

    @Override
    public void sleep(long nanos) {
        now += nanos;
    }

    @Override
    public void resume(Runnable task) {
        task.run();
    }

    @Override
    public void isolate(Runnable task) {
        task.run();
    }

    private void transitioned(Transition transition) {
        if (transition.from() == CircuitState.CLOSED) {
            trips += weight;
            spells.add(new Replay.OpenSpell(origin.plusNanos(now), null));
        } else if (transition.period().state() == CircuitState.CLOSED) {
            spells.add(new Replay.OpenSpell(spells.remove(spells.size() - 1).since(), origin.plusNanos(now)));
        }
    }
}
