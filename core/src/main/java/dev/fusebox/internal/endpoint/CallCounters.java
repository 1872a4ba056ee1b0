package dev.fusebox.internal.endpoint;

import dev.fusebox.internal.retry.RetryBudget;
import dev.fusebox.internal.traffic.Meter;

/**
 * Where an endpoint's calls are counted and its retries are paid from.
 *
 * @param overflow whether these belong to all the endpoints past the limit together
 */
record CallCounters(Meter meter, RetryBudget budget, boolean overflow) {
    static CallCounters open() {
        Meter meter = new Meter();
        return new CallCounters(meter, new RetryBudget(meter::callsSoFar), false);
    }

    CallCounters asOverflow() {
        return new CallCounters(meter, budget, true);
    }
}
