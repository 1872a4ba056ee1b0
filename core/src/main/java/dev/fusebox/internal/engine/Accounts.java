package dev.fusebox.internal.engine;

import dev.fusebox.internal.retry.RetryBudget;
import dev.fusebox.internal.traffic.Meter;

/**
 * Where an endpoint's calls are counted and its retries are paid from.
 *
 * @param overflow whether these belong to all the endpoints past the limit together
 */
record Accounts(Meter meter, RetryBudget budget, boolean overflow) {
    static Accounts open() {
        Meter meter = new Meter();
        return new Accounts(meter, new RetryBudget(meter::callsSoFar), false);
    }

    Accounts asOverflow() {
        return new Accounts(meter, budget, true);
    }
}
