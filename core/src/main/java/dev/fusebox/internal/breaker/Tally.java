package dev.fusebox.internal.breaker;

/** Running totals of the calls being judged. A slow failure counts in both rates. */
final class Tally {
    long calls;
    long failures;
    long slow;

    void add(boolean failed, boolean wasSlow) {
        add(1, failed ? 1 : 0, wasSlow ? 1 : 0);
    }

    void add(long moreCalls, long moreFailures, long moreSlow) {
        calls += moreCalls;
        failures += moreFailures;
        slow += moreSlow;
    }

    double percentFailed() {
        return failures * 100.0 / calls;
    }

    double percentSlow() {
        return slow * 100.0 / calls;
    }
}
