package dev.fusebox.resilience4j;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.CircuitState;
import dev.fusebox.spi.DecoratedBreaker;
import dev.fusebox.spi.DecoratedEndpoint.Pushed;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreaker.State;
import java.time.Duration;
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

    /** Who decides, and what that was worked out from. */
    record Mode(
            @Nullable Pushed pushed,
            int orders,
            boolean agentDecides,
            @Nullable BreakerPolicy section) {}

    private final ReentrantLock lock = new ReentrantLock();
    private final CircuitBreaker stock;
    private final Circuit circuit;
    private final DecoratedBreaker agent;
    private final Runnable beforeTrip;
    private volatile Mode mode = new Mode(null, 0, false, null);

    /** The stock breaker's state when the two were last brought together. */
    private volatile State agreed = State.CLOSED;

    /** A state that only the service can set, and that lasts until it sets another. */
    private @Nullable State byHand;

    BreakerStates(CircuitBreaker stock, Circuit circuit, DecoratedBreaker agent, Runnable beforeTrip) {
        this.stock = stock;
        this.circuit = circuit;
        this.agent = agent;
        this.beforeTrip = beforeTrip;
    }

    @SuppressWarnings("ReferenceEquality") // It is another object after each change.
    Mode mode() {
        Mode known = mode;
        if (known.pushed() != circuit.pushed() || known.orders() != agent.orders()) {
            locked(this::adapt);
            return mode;
        }
        return known;
    }

    /** After anything that may have changed the state of the one that decides. */
    void settle() {
        Mode known = mode;
        if (stock.getState() != (known.agentDecides() ? shownUnder(known) : agreed)) {
            locked(this::bringTogether);
        }
    }

    /** The service changes the stock breaker's state, in code or through the actuator. An opening may say for how long. */
    void setByHand(Runnable change, @Nullable Duration openFor) {
        locked(() -> {
            adapt();
            change.run();
            agreed = stock.getState();
            byHand = isLasting(agreed) ? agreed : null;
            setAgent(agreed, openFor);
            adapt();
        });
    }

    private void adapt() {
        Mode before = mode;
        if (!before.agentDecides() && before.orders() == agent.orders()) {
            followStock();
        }
        Pushed pushed = circuit.pushed();
        BreakerPolicy section = pushed.breaker().orElse(null);
        boolean agentDecides = pushed.forcedOpen() || pushed.forcedClosed() || (section != null && byHand == null);
        mode = new Mode(pushed, agent.orders(), agentDecides, agentDecides ? section : null);
        if (agentDecides) {
            if (stock.getState() == State.OPEN) {
                stock.transitionToOpenStateFor(UNTIL_TOLD);
            }
            bringTogether();
        } else if (before.agentDecides() || (before.pushed() != null && before.orders() != mode.orders())) {
            handBack(before.agentDecides());
        } else if (before.pushed() == null && stock.getState() == State.CLOSED) {
            // It may have replaced one that was open.
            setAgent(State.CLOSED, null);
        }
    }

    private void bringTogether() {
        if (!mode.agentDecides()) {
            followStock();
            return;
        }
        State target = shownUnder(mode);
        if (target == State.OPEN && stock.getState() == State.CLOSED) {
            beforeTrip.run();
        }
        moveStock(target, UNTIL_TOLD);
    }

    private void followStock() {
        State state = stock.getState();
        if (state == agreed) {
            return;
        }
        agreed = state;
        byHand = isLasting(state) ? state : null;
        if (byHand != null) {
            setAgent(state, null);
        } else {
            agent.follow(CircuitState.valueOf(state.name()));
        }
    }

    /** The stock breaker decides from now on, starting from the agent's state. Its window begins anew. */
    private void handBack(boolean agentDecided) {
        State state = byHand != null ? byHand : State.valueOf(agent.state().name());
        if (state == State.CLOSED && !agentDecided) {
            stock.reset();
        } else if (state == State.CLOSED) {
            stock.transitionToClosedState();
        } else if (state == State.OPEN && stock.getState() == State.OPEN) {
            stock.transitionToOpenStateFor(agent.coolDownLeft());
        } else {
            moveStock(state, agent.coolDownLeft());
        }
        agreed = state;
        if (state == State.CLOSED || byHand != null) {
            setAgent(state, null);
        }
    }

    private State shownUnder(Mode known) {
        Pushed pushed = known.pushed();
        BreakerPolicy section = known.section();
        if (pushed != null && pushed.forcedOpen()) {
            return State.FORCED_OPEN;
        }
        if ((pushed != null && pushed.forcedClosed()) || (section != null && !section.enabled())) {
            return State.DISABLED;
        }
        if (section != null && section.observeOnly()) {
            return State.METRICS_ONLY;
        }
        return switch (agent.state()) {
            case CLOSED -> State.CLOSED;
            case OPEN -> State.OPEN;
            case HALF_OPEN -> State.HALF_OPEN;
        };
    }

    /** Resilience4j allows some moves only by way of another state. */
    private void moveStock(State target, Duration openFor) {
        if (stock.getState() == target) {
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

    private void locked(Runnable action) {
        lock.lock();
        try {
            action.run();
        } finally {
            lock.unlock();
        }
    }
}
