package dev.fusebox.resilience4j;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.CircuitState;
import dev.fusebox.spi.DecoratedBreaker;
import dev.fusebox.spi.DecoratedEndpoint.PushedPolicy;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreaker.State;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the stock breaker and the agent's in one state. One of them decides, and the other is moved along with it, so either can take
 * over at any time. The stock breaker's moves are what tell the application's listeners and gauges.
 *
 * <p>The agent's decides under an override, and under a pushed section unless the service has disabled or forced its breaker by hand.
 */
final class BreakerStates {
    /** While the agent's breaker decides, the stock one's cool-down must not end by itself. */
    private static final Duration UNTIL_TOLD = Duration.ofDays(365);

    /**
     * Who decides, and what that was worked out from.
     *
     * @param shown the state that the stock breaker is to show, whatever the agent's is, or null
     */
    record Mode(
            @Nullable PushedPolicy pushed,
            int operatorChanges,
            boolean agentDecides,
            @Nullable BreakerPolicy section,
            @Nullable State shown) {}

    /** The service has just set a state, perhaps the one that it had. An opening may say for how long. */
    private record Change(@Nullable Duration openFor) {}

    private final AtomicInteger changing = new AtomicInteger();
    private final AtomicReference<@Nullable Change> change = new AtomicReference<>();
    private final ReentrantLock lock = new ReentrantLock();
    private final CircuitBreaker stock;
    private final Circuit circuit;
    private final DecoratedBreaker agent;
    private final Runnable beforeTrip;
    private volatile Mode mode = new Mode(null, 0, false, null, null);

    /** The stock breaker's state when the two were last brought together, or the one that it is being moved to. */
    private volatile State agreed = State.CLOSED;

    /** A state that only the service can set, and that lasts until it sets another. */
    private volatile @Nullable State byHand;

    BreakerStates(CircuitBreaker stock, Circuit circuit, DecoratedBreaker agent, Runnable beforeTrip) {
        this.stock = stock;
        this.circuit = circuit;
        this.agent = agent;
        this.beforeTrip = beforeTrip;
    }

    /** It waits for a move of the stock breaker that has begun, so that a call is not judged by the state that is being left. */
    Mode mode() {
        Mode known = mode;
        if (!isOutdated(known) && stock.getState() == agreed) {
            return known;
        }
        bringTogether();
        return mode;
    }

    /** After anything that may have changed the state of either breaker. */
    void settle() {
        Mode known = mode;
        State expected = agreed;
        if (stock.getState() != expected || (known.agentDecides() && expected != shownUnder(known))) {
            bringTogether();
        }
    }

    /** The service changes the stock breaker's state, in code or through the actuator. Its listeners run under no lock of ours. */
    void setByHand(Runnable transition, @Nullable Duration openFor) {
        mode();
        changing.incrementAndGet();
        try {
            awaitMove();
            transition.run();
            change.set(new Change(openFor));
        } finally {
            changing.decrementAndGet();
            bringTogether();
        }
    }

    /** The stock breaker has left its registry, and what was set by hand goes with it. */
    void leave() {
        if (byHand != null) {
            agent.set(CircuitState.CLOSED, null);
        }
    }

    @SuppressWarnings("ReferenceEquality") // It is another object after each change.
    private boolean isOutdated(Mode known) {
        return known.pushed() != circuit.pushed()
                || known.operatorChanges() != agent.operatorChanges()
                || change.get() != null;
    }

    /** A listener may come back here, or go to another breaker whose listener comes here. So it never waits for long, and the next call catches up. */
    private void bringTogether() {
        if (changing.get() > 0 || lock.isHeldByCurrentThread() || !tryLock()) {
            return;
        }
        try {
            Mode before = mode;
            int operatorChanges = agent.operatorChanges();
            boolean ordered = before.pushed() != null && before.operatorChanges() != operatorChanges;
            if (ordered && agent.state() == CircuitState.CLOSED) {
                byHand = null;
            }
            if (changing.get() == 0) {
                followStock(before, ordered);
                adapt(before, operatorChanges, ordered);
            }
        } finally {
            lock.unlock();
        }
    }

    /** While the agent decides, the stock breaker moves only at the service's word, or when its time for trials is over. */
    private void followStock(Mode before, boolean ordered) {
        Change given = change.getAndSet(null);
        State state = stock.getState();
        boolean fresh = before.pushed() == null
                && circuit.pushed().breaker().isEmpty()
                && !circuit.pushed().forcedOpen();
        if (given == null && !fresh && (state == agreed || ordered)) {
            return;
        }
        agreed = state;
        byHand = isLasting(state) ? state : null;
        if (given != null || fresh || byHand != null || before.agentDecides()) {
            setAgent(state, given == null ? null : given.openFor());
        } else {
            agent.follow(CircuitState.valueOf(state.name()));
        }
    }

    private void adapt(Mode before, int operatorChanges, boolean ordered) {
        PushedPolicy pushed = circuit.pushed();
        BreakerPolicy section = pushed.breaker().orElse(null);
        boolean agentDecides = pushed.forcedOpen() || pushed.forcedClosed() || (section != null && byHand == null);
        Mode next = new Mode(pushed, operatorChanges, agentDecides, agentDecides ? section : null, imposedBy(pushed));
        if (agentDecides) {
            mode = next;
            State target = shownUnder(next);
            if (target == State.OPEN && stock.getState() == State.CLOSED) {
                beforeTrip.run();
            }
            moveStock(target, UNTIL_TOLD);
        } else if (before.agentDecides() || ordered) {
            handBack(next, before.agentDecides());
        } else {
            mode = next;
        }
    }

    /**
     * The stock breaker decides from now on, starting from the agent's state. Its window, or its round of trials, begins anew.
     *
     * <p>Calls must wait until it has moved, but not for its listeners. So before a change of state they get the new mode, and wait
     * while the state is not the agreed one. If the state stays, they wait for the new mode.
     */
    private void handBack(Mode next, boolean agentDecided) {
        State lasting = byHand;
        State state = lasting != null ? lasting : State.valueOf(agent.state().name());
        if (state != State.OPEN) {
            setAgent(state, null);
        }
        agreed = state;
        if (stock.getState() != state) {
            mode = next;
        }
        if (state == State.CLOSED && !agentDecided) {
            stock.reset();
        } else if (state == State.CLOSED && stock.getState() == state) {
            stock.transitionToClosedState();
        } else if (state == State.HALF_OPEN && stock.getState() == state) {
            stock.transitionToHalfOpenState();
        } else {
            moveStock(state, agent.coolDownLeft());
        }
        mode = next;
    }

    private static @Nullable State imposedBy(PushedPolicy pushed) {
        Optional<BreakerPolicy> section = pushed.breaker();
        if (pushed.forcedOpen()) {
            return State.FORCED_OPEN;
        }
        if (pushed.forcedClosed() || section.filter(given -> !given.enabled()).isPresent()) {
            return State.DISABLED;
        }
        return section.filter(BreakerPolicy::observeOnly).isPresent() ? State.METRICS_ONLY : null;
    }

    private State shownUnder(Mode known) {
        State imposed = known.shown();
        if (imposed != null) {
            return imposed;
        }
        return switch (agent.state()) {
            case CLOSED -> State.CLOSED;
            case OPEN -> State.OPEN;
            case HALF_OPEN -> State.HALF_OPEN;
        };
    }

    /** Resilience4j allows some moves only by way of another state. One that is open already is given the new time. */
    private void moveStock(State target, Duration openFor) {
        agreed = target;
        if (stock.getState() == target && target != State.OPEN) {
            return;
        }
        if (!isLasting(target) && stock.getState() == State.METRICS_ONLY) {
            stock.transitionToClosedState();
        }
        if (target == State.HALF_OPEN && stock.getState() == State.CLOSED) {
            stock.transitionToOpenStateFor(UNTIL_TOLD);
        }
        switch (target) {
            case CLOSED -> stock.transitionToClosedState();
            case OPEN -> stock.transitionToOpenStateFor(openFor);
            case HALF_OPEN -> stock.transitionToHalfOpenState();
            case DISABLED -> stock.transitionToDisabledState();
            case METRICS_ONLY -> stock.transitionToMetricsOnlyState();
            case FORCED_OPEN -> stock.transitionToForcedOpenState();
        }
    }

    private void setAgent(State state, @Nullable Duration openFor) {
        switch (state) {
            case CLOSED, DISABLED, METRICS_ONLY -> agent.set(CircuitState.CLOSED, null);
            case OPEN -> agent.set(CircuitState.OPEN, openFor == null ? null : Waits.within(Duration.ZERO, openFor));
            case HALF_OPEN -> agent.set(CircuitState.HALF_OPEN, null);
            case FORCED_OPEN -> agent.set(CircuitState.OPEN, UNTIL_TOLD);
        }
    }

    private static boolean isLasting(State state) {
        return state == State.DISABLED || state == State.METRICS_ONLY || state == State.FORCED_OPEN;
    }

    /** A move that began before {@link #changing} was raised would undo what the service sets. */
    private void awaitMove() {
        if (tryLock()) {
            lock.unlock();
        }
    }

    private boolean tryLock() {
        try {
            return lock.tryLock() || lock.tryLock(1, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
