package dev.fusebox.internal.engine;

import dev.fusebox.CircuitState;
import dev.fusebox.internal.breaker.Breaker;
import dev.fusebox.internal.breaker.Period;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Rejects a stampede of calls against an open breaker without reading the clock, which is most of what a rejection costs.
 *
 * <p>Why it is correct: it begins only while the cool-down, and any override, have at least a second to run, and a timer
 * ends it a hundredth of that later. It holds only for the rules and the open period that it began under, so an edit, an
 * override or a reset ends it at once. Only a timer that is a second late could make it outlast the cool-down.
 */
record Stampede(Rules rules, Breaker breaker, Period period) {
    /** One rejection in so many begins it, so that ordinary traffic never does. */
    static final int EVERY = 1024;

    static final long LENGTH = Duration.ofMillis(10).toNanos();

    private static final long MARGIN = 100 * LENGTH;

    /** Null unless every call under these rules is sure to be rejected as open for long enough. */
    static @Nullable Stampede under(Rules rules, long now) {
        Breaker breaker = rules.breaker;
        if (breaker == null || rules.overrides.force() != null || rules.outdated(now + MARGIN)) {
            return null;
        }
        Period period = breaker.period(now);
        boolean lasting = period.state() == CircuitState.OPEN && period.coolDown() - (now - period.since()) > MARGIN;
        return lasting && breaker.rejectsAll(now) ? new Stampede(rules, breaker, period) : null;
    }

    @SuppressWarnings("ReferenceEquality") // Every change makes new rules.
    boolean holdsUnder(Rules current) {
        return current == rules && breaker.isIn(period);
    }
}
