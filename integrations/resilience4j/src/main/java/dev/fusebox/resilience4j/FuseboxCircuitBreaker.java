package dev.fusebox.resilience4j;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.InjectedFailureException;
import dev.fusebox.Policy;
import dev.fusebox.spi.DecoratedBreaker;
import dev.fusebox.spi.DecoratedCalls.Ending;
import io.github.resilience4j.circuitbreaker.CallNotPermittedException;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreaker.State;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import io.github.resilience4j.core.EventPublisher;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** Stands in for a circuit breaker. {@link BreakerStates} says when the agent's breaker decides in place of the stock one. */
final class FuseboxCircuitBreaker implements CircuitBreaker, StandIn {
    private record Shown(BreakerPolicy section, CircuitBreakerConfig config) {}

    private final LongAdder notPermitted = new LongAdder();
    private final CircuitBreaker stock;
    private final Circuit circuit;
    private final BreakerPolicy own;
    private final DecoratedBreaker agent;
    private final BreakerEvents events;
    private final BreakerStates states;
    private final BreakerOutcomes outcomes;
    private volatile @Nullable Shown shown;

    FuseboxCircuitBreaker(CircuitBreaker stock, Circuit circuit) {
        this.stock = stock;
        this.circuit = circuit;
        this.own = BreakerNumbers.sectionOf(stock.getCircuitBreakerConfig());
        this.agent = circuit.endpoint.breaker();
        this.events = new BreakerEvents(stock);
        this.states = new BreakerStates(stock, circuit, agent, this::tripped);
        this.outcomes = new BreakerOutcomes(stock, circuit.counter, agent, events);
    }

    /** It can neither wait nor throw, so a drill's failure is recorded and the call refused. */
    @Override
    public boolean tryAcquirePermission() {
        return permits() && injectedFailure(false) == null;
    }

    private boolean permits() {
        boolean agentDecides = states.mode().agentDecides();
        boolean forced = circuit.counter.isForcedOpenAt(Kind.CIRCUIT_BREAKER);
        boolean permitted = !forced && (agentDecides ? agent.admit() : stock.tryAcquirePermission());
        states.settle();
        if (!permitted && !forced) {
            circuit.counter.rejected(Ending.CIRCUIT_OPEN);
        }
        if (!permitted && (forced || agentDecides)) {
            notPermitted.increment();
            events.notPermitted();
        }
        return permitted;
    }

    /** The stock breaker's two ways of asking differ in small things, so each is passed on as it is. */
    @Override
    public void acquirePermission() {
        if (states.mode().agentDecides()) {
            if (!permits()) {
                throw CallNotPermittedException.createCallNotPermittedException(stock);
            }
        } else if (circuit.counter.isForcedOpenAt(Kind.CIRCUIT_BREAKER)) {
            events.notPermitted();
            throw CallNotPermittedException.createCallNotPermittedException(stock);
        } else {
            acquireFromStock();
        }
        InjectedFailureException injected = injectedFailure(true);
        if (injected != null) {
            throw injected;
        }
    }

    @Override
    public void releasePermission() {
        if (states.mode().agentDecides()) {
            agent.release();
        } else {
            stock.releasePermission();
        }
    }

    @Override
    public void onError(long duration, TimeUnit unit, Throwable thrown) {
        outcomes.error(states.mode(), circuit.drills.withDelay(unit.toNanos(duration)), thrown);
        states.settle();
    }

    @Override
    public void onSuccess(long duration, TimeUnit unit) {
        onResult(duration, unit, null);
    }

    @Override
    public void onResult(long duration, TimeUnit unit, @Nullable Object result) {
        outcomes.result(states.mode(), circuit.drills.withDelay(unit.toNanos(duration)), result);
        states.settle();
    }

    @Override
    public void reset() {
        states.setByHand(stock::reset, null);
    }

    @Override
    public void transitionToClosedState() {
        states.setByHand(stock::transitionToClosedState, null);
    }

    @Override
    public void transitionToOpenState() {
        states.setByHand(stock::transitionToOpenState, null);
    }

    @Override
    public void transitionToHalfOpenState() {
        states.setByHand(stock::transitionToHalfOpenState, null);
    }

    @Override
    public void transitionToDisabledState() {
        states.setByHand(stock::transitionToDisabledState, null);
    }

    @Override
    public void transitionToMetricsOnlyState() {
        states.setByHand(stock::transitionToMetricsOnlyState, null);
    }

    @Override
    public void transitionToForcedOpenState() {
        states.setByHand(stock::transitionToForcedOpenState, null);
    }

    @Override
    public void transitionToOpenStateFor(Duration wait) {
        states.setByHand(() -> stock.transitionToOpenStateFor(wait), wait);
    }

    @Override
    public void transitionToOpenStateUntil(Instant until) {
        states.setByHand(() -> stock.transitionToOpenStateUntil(until), Duration.between(Instant.now(), until));
    }

    @Override
    public State getState() {
        catchUp();
        return stock.getState();
    }

    @Override
    public CircuitBreakerConfig getCircuitBreakerConfig() {
        BreakerPolicy section = states.mode().section();
        if (section == null || !section.enabled()) {
            return stock.getCircuitBreakerConfig();
        }
        Shown known = shown;
        if (known == null || !known.section().equals(section)) {
            known = new Shown(section, BreakerNumbers.configOf(section, stock.getCircuitBreakerConfig()));
            shown = known;
        }
        return known.config();
    }

    @Override
    public Metrics getMetrics() {
        BreakerStates.Mode mode = states.mode();
        if (!mode.agentDecides()) {
            return stock.getMetrics();
        }
        BreakerPolicy section = mode.section() == null ? own : mode.section();
        int enough = stock.getState() == State.HALF_OPEN ? section.probes() : section.minimumCalls();
        return new BreakerMetrics(agent.counts(), enough, stock.getState() == State.CLOSED ? 0 : notPermitted.sum());
    }

    @Override
    public String getName() {
        return stock.getName();
    }

    @Override
    public Map<String, String> getTags() {
        return stock.getTags();
    }

    @Override
    public EventPublisher getEventPublisher() {
        return stock.getEventPublisher();
    }

    @Override
    public long getCurrentTimestamp() {
        return stock.getCurrentTimestamp();
    }

    @Override
    public TimeUnit getTimestampUnit() {
        return stock.getTimestampUnit();
    }

    @Override
    public String toString() {
        return stock.toString();
    }

    @Override
    public Circuit circuit() {
        return circuit;
    }

    @Override
    public Kind kind() {
        return Kind.CIRCUIT_BREAKER;
    }

    @Override
    public void describe(Policy.Builder policy) {
        policy.breaker(own);
    }

    @Override
    public void catchUp() {
        states.mode();
        states.settle();
    }

    @Override
    public void leave() {
        states.leave();
    }

    @Override
    public Optional<String> inexact() {
        return BreakerNumbers.inexact(stock.getCircuitBreakerConfig());
    }

    private @Nullable InjectedFailureException injectedFailure(boolean mayWait) {
        InjectedFailureException injected = circuit.drills.atBreaker(mayWait);
        if (injected != null) {
            outcomes.injected(states.mode(), circuit.drills.withDelay(0), injected);
            states.settle();
        }
        return injected;
    }

    private void acquireFromStock() {
        try {
            stock.acquirePermission();
        } catch (CallNotPermittedException e) {
            circuit.counter.rejected(Ending.CIRCUIT_OPEN);
            throw e;
        } finally {
            states.settle();
        }
    }

    private void tripped() {
        notPermitted.reset();
        events.tripped(getMetrics(), getCircuitBreakerConfig());
    }
}
