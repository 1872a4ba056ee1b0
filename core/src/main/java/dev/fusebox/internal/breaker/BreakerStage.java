package dev.fusebox.internal.breaker;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.CircuitOpenException;
import dev.fusebox.internal.policy.ResolvedPolicy.Sourced;
import dev.fusebox.internal.time.Environment;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An endpoint's breaker, or the lack of one. Each change makes a new stage, which takes over the breaker of the one before. */
public final class BreakerStage {
    public final OutcomeRules counting;

    private final @Nullable Breaker breaker;
    private final String endpoint;
    private final @Nullable Sourced<BreakerPolicy> section;
    /** Made by the first rejection. A race only makes it twice. */
    private @Nullable String message;

    /** The longest timeout is that of the same endpoint, or zero. */
    public BreakerStage(
            @Nullable BreakerStage old,
            String endpoint,
            @Nullable Sourced<BreakerPolicy> section,
            long longestTimeout,
            Environment environment,
            Consumer<Transition> journal) {
        long now = environment.nanos();
        Breaker kept = old == null ? null : old.breaker;
        this.endpoint = endpoint;
        this.section = section;
        if (section == null) {
            if (kept != null) {
                kept.close(Transition.Cause.BREAKER_REMOVED, now);
            }
            counting = OutcomeRules.DEFAULT;
            breaker = null;
            return;
        }
        BreakerRules rules = new BreakerRules(section.section(), section.source(), longestTimeout);
        if (kept != null) {
            kept.update(rules, now);
        }
        counting = new OutcomeRules(section.section());
        breaker = kept != null ? kept : new Breaker(rules, environment, journal, now);
    }

    /** Returns null to reject the attempt. */
    public @Nullable Ticket admit(long now, boolean forcedClosed) {
        return breaker == null ? Ticket.UNCOUNTED : breaker.admit(now, forcedClosed);
    }

    /** Returns null unless the breaker is closed and has ended its ramp. It never gives a trial. */
    public @Nullable Ticket admitIfClosed(long now) {
        return breaker == null ? Ticket.UNCOUNTED : breaker.admitIfClosed(now);
    }

    public boolean rejectsAll(long now) {
        return breaker != null && breaker.rejectsAll(now);
    }

    /** Null with no section. */
    public @Nullable Breaker breaker() {
        return breaker;
    }

    public CircuitOpenException rejection() {
        String open = message;
        if (open == null) {
            open = "The circuit of " + endpoint + " is open" + Sourced.credit(section);
            message = open;
        }
        return new CircuitOpenException(endpoint, open);
    }

    /** Null with no breaker. */
    public @Nullable Period period(long now) {
        return breaker == null ? null : breaker.period(now);
    }

    public void resumeAfterForceOpen(long now) {
        if (breaker != null) {
            breaker.resumeAfterForceOpen(now);
        }
    }

    public void reset(long now) {
        if (breaker != null) {
            breaker.close(Transition.Cause.RESET, now);
        }
    }

    public void rest() {
        if (breaker != null) {
            breaker.rest();
        }
    }
}
