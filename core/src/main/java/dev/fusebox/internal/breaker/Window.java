package dev.fusebox.internal.breaker;

/** The recent outcomes of a closed breaker. Guarded by the breaker's lock, except where a method says otherwise. */
sealed interface Window permits CountWindow, TimeWindow {

    static Window empty(BreakerRules rules) {
        return rules.windowSeconds > 0 ? new TimeWindow(rules) : new CountWindow(rules.windowCalls, rules.windowIdle);
    }

    /** Adds an outcome, and returns the totals with it. */
    Tally add(boolean failed, boolean slow, long now);

    /** As of the last outcome. */
    Tally tally();

    /** Takes a fast success without the lock, and returns true, if that cannot change the verdict. */
    boolean tryAddSuccess(long now);

    /** A window for new rules, with the newest outcomes of this one; it is empty only if the kind has changed. */
    Window adaptedTo(BreakerRules rules, long now);
}
