package dev.fusebox.controlplane.tuning.replay;

/**
 * One reading of what the history leaves open. A replay tries many, from one extreme to the other.
 *
 * @param lasting from 0 to 1: for how much of the time that the live breaker hid did trouble go on
 * @param sharpness from 0 to 1: whether a short trouble was spread over its reports or came all at once
 * @param alone whether a trouble that could have been one instance's was
 */
record ReplayScenario(double lasting, double sharpness, boolean alone) {
    static ReplayScenario number(int run, int runs) {
        // Seven has no factor in common with the numbers of runs, so each sharpness comes once.
        return new ReplayScenario(run / (runs - 1.0), (run * 7 % runs) / (runs - 1.0), run % 2 == 0);
    }
}
