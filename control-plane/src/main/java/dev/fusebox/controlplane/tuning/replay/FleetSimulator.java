package dev.fusebox.controlplane.tuning.replay;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.CircuitState;
import dev.fusebox.internal.breaker.Breaker;
import dev.fusebox.internal.breaker.BreakerRules;
import dev.fusebox.internal.breaker.Ticket;
import dev.fusebox.internal.breaker.Transition;
import dev.fusebox.internal.policy.ResolvedPolicy.Sourced;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Instances that each have their own breaker, and also judge their calls together. The fleet's cool-down, trials and ramp are
 * those of one more of core's breakers, which hears of no call while it is closed.
 */
final class FleetSimulator implements CircuitSimulator {
    /** From the call that decides it until every instance is open. */
    private static final long VERDICT_DELAY = Duration.ofMillis(300).toNanos();

    private static final long NEVER = Long.MAX_VALUE;

    /** Of so many runs, one gives each call to a random instance. In the others the instances take turns. */
    private static final int RUNS_FOR_A_RANDOM_ONE = 3;

    private final BreakerPolicy section;
    private final BreakerRules rules;
    private final Instant origin;
    private final ReplayEnvironment environment;
    private final boolean takingTurns;
    private final PooledWindow window;
    private final Breaker verdict;
    private final List<FleetMember> members = new ArrayList<>();
    private int instances;
    private int turn;
    private boolean open;
    private long opensAt = NEVER;
    private double owed;
    private long rejected;
    private long failed;

    FleetSimulator(Sourced<BreakerPolicy> breaker, Instant origin, int run) {
        this.section = breaker.section();
        this.rules = new BreakerRules(section, breaker.source(), 0);
        this.origin = origin;
        this.environment = new ReplayEnvironment(run);
        this.takingTurns = run % RUNS_FOR_A_RANDOM_ONE != 0;
        this.window = new PooledWindow(section);
        this.verdict = new Breaker(rules, environment, this::transitioned, 0);
    }

    @Override
    public void play(Stretch stretch) {
        instances = stretch.instances();
        while (members.size() < instances) {
            members.add(new FleetMember(section, rules, environment, origin));
        }
        owed += stretch.calls() * instances;
        long count = (long) owed;
        owed -= (double) count;
        for (long call = 0; call < count; call++) {
            environment.moveTo(stretch.timeOf(call, count));
            turn = takingTurns ? (turn + 1) % instances : (int) (environment.random() * instances);
            call(
                    members.get(turn),
                    stretch.failing().applyAsDouble(turn + 1),
                    stretch.slow().applyAsDouble(turn + 1));
        }
    }

    @Override
    public double trips() {
        return members.stream().mapToInt(FleetMember::trips).sum();
    }

    @Override
    public double rejected() {
        return (double) rejected;
    }

    @Override
    public double failed() {
        return (double) failed;
    }

    @Override
    public List<Replay.OpenSpell> worstSpells() {
        return members.get(0).spells();
    }

    @Override
    public List<Replay.OpenSpell> typicalSpells() {
        return members.get(instances / 2).spells();
    }

    private void call(FleetMember member, double failing, double slowness) {
        long now = environment.nanos();
        if (now >= opensAt) {
            openAll();
        }
        Ticket ofFleet = verdict.admit(now, false);
        Ticket ticket = open || ofFleet == null ? ofFleet : member.admit();
        if (ticket == null) {
            rejected++;
            return;
        }
        boolean fails = environment.happens(failing);
        boolean slow = environment.happens(slowness);
        failed += fails ? 1 : 0;
        if (open) {
            ticket.record(fails, slow, now);
            return;
        }
        if (!member.isOpen()) {
            window.add(fails, slow, now);
        }
        member.record(ticket, fails, slow);
        if (opensAt == NEVER && (fails || slow) && window.trips() && mostAreFailing()) {
            opensAt = now + VERDICT_DELAY;
        }
    }

    private boolean mostAreFailing() {
        int active = 0;
        int failing = 0;
        for (FleetMember member : members) {
            if (member.isActive()) {
                active++;
                failing += member.isFailing() ? 1 : 0;
            }
        }
        return failing >= 2 && 2 * failing > active;
    }

    /** A breaker cannot be told to open, so it is given failures until it does. */
    private void openAll() {
        while (!open) {
            Objects.requireNonNull(verdict.admit(opensAt, true)).record(true, false, opensAt);
        }
        opensAt = NEVER;
        members.subList(0, instances).forEach(FleetMember::open);
    }

    private void transitioned(Transition transition) {
        open = transition.period().state() != CircuitState.CLOSED;
        if (!open) {
            window.clear();
            members.forEach(FleetMember::close);
        }
    }
}
