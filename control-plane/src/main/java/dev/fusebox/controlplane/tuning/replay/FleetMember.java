package dev.fusebox.controlplane.tuning.replay;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.CircuitState;
import dev.fusebox.internal.breaker.Breaker;
import dev.fusebox.internal.breaker.BreakerRules;
import dev.fusebox.internal.breaker.Ticket;
import dev.fusebox.internal.breaker.Transition;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One instance of a simulated fleet: its own breaker, and whether the fleet would count it as failing. */
final class FleetMember {
    private static final long ACTIVE_FOR = Duration.ofMinutes(5).toNanos();
    private static final double NO_RUN = -1;

    private final ReplayEnvironment environment;
    private final Breaker breaker;
    private final OpenSpells spells;
    private final double failureRatePercent;
    private final double slowRatePercent;
    private final int longestRun;

    /** By how much its worst run of latest calls is over the threshold, in percent of a call. Below zero, no run reaches it. */
    private double failureExcess = NO_RUN;

    private double slowExcess = NO_RUN;
    private long lastCall = -ACTIVE_FOR;
    private int trips;

    FleetMember(BreakerPolicy section, BreakerRules rules, ReplayEnvironment environment, Instant origin) {
        this.environment = environment;
        this.spells = new OpenSpells(origin);
        this.failureRatePercent = section.failureRatePercent();
        this.slowRatePercent = section.slowRatePercent();
        this.longestRun = section.windowTime().isPresent() ? section.minimumCalls() : section.windowCalls();
        this.breaker = new Breaker(rules, environment, this::transitioned, 0);
    }

    /** Null if its own breaker rejects the call. */
    @Nullable
    Ticket admit() {
        lastCall = environment.nanos();
        return breaker.admit(lastCall, false);
    }

    void record(Ticket ticket, boolean failed, boolean slow) {
        failureExcess = excessWith(failureExcess, failed, failureRatePercent);
        slowExcess = excessWith(slowExcess, slow, slowRatePercent);
        ticket.record(failed, slow, environment.nanos());
    }

    boolean isActive() {
        return environment.nanos() - lastCall < ACTIVE_FOR;
    }

    boolean isOpen() {
        return spells.isOpen();
    }

    boolean isFailing() {
        return isOpen() || failureExcess >= 0 || slowExcess >= 0;
    }

    void open() {
        trips += spells.begin(environment.nanos()) ? 1 : 0;
    }

    void close() {
        breaker.close(Transition.Cause.RESET, environment.nanos());
        closed();
    }

    int trips() {
        return trips;
    }

    List<Replay.OpenSpell> spells() {
        return spells.all();
    }

    /** The worst run that ends in this call is the call alone, or the call added to the worst run before it. */
    private double excessWith(double excess, boolean bad, double threshold) {
        return Math.min(Math.max(excess, 0) + (bad ? 100 : 0) - threshold, longestRun * (100 - threshold));
    }

    private void closed() {
        spells.end(environment.nanos());
        failureExcess = NO_RUN;
        slowExcess = NO_RUN;
    }

    private void transitioned(Transition transition) {
        if (transition.from() == CircuitState.CLOSED) {
            open();
        } else if (transition.period().state() == CircuitState.CLOSED) {
            closed();
        }
    }
}
