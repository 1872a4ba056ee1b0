package dev.fusebox.internal.breaker;

/** The outcomes of the current second and of the N - 1 before it. */
final class TimeWindow implements Window {
    private static final long SECOND = 1_000_000_000;

    private final int[] calls;
    private final int[] failures;
    private final int[] slow;
    private final Tally tally = new Tally();
    private long newestSecond;

    TimeWindow(int seconds) {
        calls = new int[seconds];
        failures = new int[seconds];
        slow = new int[seconds];
    }

    @Override
    public Tally add(boolean failed, boolean wasSlow, long now) {
        moveTo(Math.floorDiv(now, SECOND));
        count(newestSecond, 1, failed ? 1 : 0, wasSlow ? 1 : 0);
        return tally;
    }

    @Override
    public Tally tally() {
        return tally;
    }

    @Override
    public boolean absorbsSuccess(long now) {
        return false;
    }

    @Override
    public Window adaptedTo(BreakerRules rules, long now) {
        Window adapted = Window.empty(rules);
        if (adapted instanceof TimeWindow resized) {
            moveTo(Math.floorDiv(now, SECOND));
            resized.newestSecond = newestSecond;
            for (int age = 0; age < Math.min(calls.length, resized.calls.length); age++) {
                int bucket = bucketOf(newestSecond - age);
                resized.count(newestSecond - age, calls[bucket], failures[bucket], slow[bucket]);
            }
        }
        return adapted;
    }

    /** A caller may have read the clock just before another, so time can step back; its call joins the newest second. */
    private void moveTo(long second) {
        while (tally.calls > 0 && newestSecond < second) {
            newestSecond++;
            int bucket = bucketOf(newestSecond);
            count(newestSecond, -calls[bucket], -failures[bucket], -slow[bucket]);
        }
        if (tally.calls == 0) {
            newestSecond = second;
        }
    }

    private void count(long second, int moreCalls, int moreFailures, int moreSlow) {
        int bucket = bucketOf(second);
        calls[bucket] += moreCalls;
        failures[bucket] += moreFailures;
        slow[bucket] += moreSlow;
        tally.add(moreCalls, moreFailures, moreSlow);
    }

    private int bucketOf(long second) {
        return Math.floorMod(second, calls.length);
    }
}
