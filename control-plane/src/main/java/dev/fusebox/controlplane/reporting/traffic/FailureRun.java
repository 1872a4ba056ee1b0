package dev.fusebox.controlplane.reporting.traffic;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * The calls of a circuit since it was last healthy, of which clearly more than a fifth went wrong. It goes by numbers of
 * calls, so it finds a quiet circuit as surely as a busy one.
 *
 * @param slices oldest first, and never empty
 */
public record FailureRun(List<CallSlice> slices) {
    private static final double FAILING_SHARE = 0.2;
    private static final int FEWEST_CALLS = 5;
    private static final int STANDARD_DEVIATIONS = 4;
    private static final Duration HEALTHY_FOR = Duration.ofSeconds(30);
    private static final Duration LASTING = Duration.ofMinutes(1);

    /** The run that these calls end in, if they do. They are oldest first. */
    public static Optional<FailureRun> of(List<CallSlice> latest) {
        List<CallSlice> judged = judged(latest);
        int start = judged.size();
        while (start > 0 && !endsRun(judged.subList(0, start))) {
            start--;
        }
        FailureRun run = new FailureRun(
                judged.stream().skip(start).dropWhile(slice -> !isBad(slice)).toList());
        boolean clear = run.failures() >= FEWEST_CALLS
                && BaselineTraffic.surprise((double) run.failures(), (double) run.calls(), FAILING_SHARE)
                        >= STANDARD_DEVIATIONS;
        return clear ? Optional.of(run) : Optional.empty();
    }

    /** Whether under a fifth went wrong of the last 30 s of these calls, or of the last five if those are more. */
    public static boolean endsHealthy(List<CallSlice> latest) {
        List<CallSlice> judged = judged(latest);
        long calls = 0;
        long bad = 0;
        for (int index = judged.size() - 1; index >= 0; index--) {
            CallSlice slice = judged.get(index);
            Instant newest = judged.get(judged.size() - 1).until();
            if (calls >= FEWEST_CALLS && !slice.until().plus(HEALTHY_FOR).isAfter(newest)) {
                break;
            }
            calls += slice.judged();
            bad += slice.bad();
        }
        return calls >= FEWEST_CALLS && !isFailingShare((double) bad, (double) calls);
    }

    public static boolean isFailingShare(double bad, double judged) {
        return bad > 0 && bad / judged >= FAILING_SHARE;
    }

    /** Whether it has gone on for a minute, and is not abating. */
    public boolean persists() {
        CallSlice last = slices.get(slices.size() - 1);
        return isBad(last) && !slices.get(0).until().plus(LASTING).isAfter(last.until());
    }

    public Instant since() {
        return slices.get(0).since();
    }

    public long calls() {
        return CallSlice.sum(slices, CallSlice::judged);
    }

    /** With the calls that found the bulkhead full. */
    public long failures() {
        return CallSlice.sum(slices, CallSlice::bad);
    }

    private static boolean endsRun(List<CallSlice> upTo) {
        CallSlice last = upTo.get(upTo.size() - 1);
        return last.recoveries() > 0 || (!isBad(last) && endsHealthy(upTo));
    }

    private static boolean isBad(CallSlice slice) {
        return isFailingShare((double) slice.bad(), (double) slice.judged());
    }

    private static List<CallSlice> judged(List<CallSlice> slices) {
        return slices.stream().filter(slice -> slice.judged() > 0).toList();
    }
}
