package dev.fusebox.internal.decorated;

import dev.fusebox.BreakerPolicy.Counts;
import dev.fusebox.CircuitState;
import dev.fusebox.internal.breaker.Breaker;
import dev.fusebox.internal.breaker.Evidence;
import dev.fusebox.internal.breaker.Period;
import dev.fusebox.internal.breaker.Ticket;
import dev.fusebox.internal.endpoint.Endpoint;
import dev.fusebox.internal.endpoint.Pipeline;
import dev.fusebox.internal.failure.Wrappers;
import dev.fusebox.internal.shadow.ShadowAttempt;
import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.spi.DecoratedBreaker;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The endpoint's breaker and its shadow, for outcomes that come with no ticket. */
record BreakerView(Endpoint endpoint) implements DecoratedBreaker {
    @Override
    public CircuitState state() {
        Period period = admitsAll() ? null : pipeline().breaker.period(now());
        return period == null ? CircuitState.CLOSED : period.state();
    }

    @Override
    public Duration coolDownLeft() {
        long now = now();
        Period period = pipeline().breaker.period(now);
        return Duration.ofNanos(period == null ? 0 : Math.max(0, period.coolDown() - (now - period.since())));
    }

    @Override
    public Counts counts() {
        Breaker breaker = breaker();
        if (breaker == null) {
            return new Counts(0, 0, 0);
        }
        Evidence judged = breaker.underJudgment();
        return new Counts(judged.calls(), judged.failures(), judged.slowCalls());
    }

    @Override
    public int operatorChanges() {
        Breaker breaker = breaker();
        return breaker == null ? 0 : breaker.orders();
    }

    @Override
    public boolean ignores(Throwable thrown) {
        return pipeline().breaker.counting.ignored().includes(thrown);
    }

    @Override
    public boolean records(Throwable thrown) {
        return pipeline().breaker.counting.recorded().allows(thrown);
    }

    @Override
    public boolean admit() {
        if (admitsAll()) {
            return true;
        }
        Pipeline current = pipeline();
        Ticket ticket = current.breaker.admit(now(), current.overrides.forcedClosed());
        if (ticket != null) {
            ticket.start();
        }
        return ticket != null;
    }

    @Override
    public void release() {
        Breaker breaker = breaker();
        if (breaker != null) {
            breaker.releaseUnpaired();
        }
    }

    @Override
    public void record(boolean failed, @Nullable Throwable thrown, long nanos) {
        long now = now();
        boolean slow = note(failed, thrown, nanos, now);
        Breaker breaker = breaker();
        if (breaker != null) {
            breaker.recordUnpaired(failed, slow, now);
        }
    }

    @Override
    public void observe(boolean failed, @Nullable Throwable thrown, long nanos) {
        long now = now();
        boolean slow = note(failed, thrown, nanos, now);
        Breaker breaker = breaker();
        if (breaker != null) {
            breaker.observe(failed, slow, now);
        }
    }

    @Override
    public void follow(CircuitState state) {
        Breaker breaker = breaker();
        if (breaker != null) {
            breaker.follow(state, now());
        }
    }

    @Override
    public void set(CircuitState state, @Nullable Duration openFor) {
        Breaker breaker = breaker();
        if (breaker != null) {
            breaker.set(state, openFor, now());
        }
    }

    /** Returns whether it was slow. The shadow is asked about the attempt only now that it has ended. */
    private boolean note(boolean failed, @Nullable Throwable thrown, long nanos, long now) {
        Pipeline current = pipeline();
        boolean slow = nanos > current.breaker.counting.slowAfter();
        if (slow) {
            current.meter.count(Counter.SLOW);
        }
        if (failed || slow) {
            current.meter.blame(
                    failed
                            ? CallsView.isCausedByDrill(current, thrown, nanos)
                            : current.drill != null && current.drill.explains(current.breaker.counting.slowAfter()));
        }
        if (failed) {
            current.meter.heldAgainstBreaker(
                    thrown == null ? null : Wrappers.unwrap(thrown).getClass());
        }
        if (current.shadow != null) {
            ShadowAttempt shadowed = current.shadow.see(1, current.overrides.forcedClosed(), now);
            if (failed) {
                shadowed.failed(thrown, nanos, null, endpoint.environment);
            } else {
                shadowed.succeeded(nanos, now);
            }
            shadowed.end();
        }
        return slow;
    }

    private boolean admitsAll() {
        Breaker breaker = breaker();
        return breaker == null || breaker.admitsAll();
    }

    private @Nullable Breaker breaker() {
        return pipeline().breaker.breaker();
    }

    private Pipeline pipeline() {
        return endpoint.currentPipeline();
    }

    private long now() {
        return endpoint.environment.nanos();
    }
}
