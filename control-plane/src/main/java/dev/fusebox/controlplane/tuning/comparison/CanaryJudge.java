package dev.fusebox.controlplane.tuning.comparison;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * Whether a canary harms more of its calls than the live version does. Each circuit is compared with itself, so a canary that
 * happens to run in a service which always has more errors is not blamed for them.
 */
final class CanaryJudge {
    private static final int FEWEST_CALLS = 100;
    private static final int FEWEST_IN_A_CIRCUIT = 20;

    /** It is asked again every few seconds, so chance must almost never get this far. */
    private static final double DEVIATIONS = 4;

    private static final double MARGIN = 0.02;
    private static final double SUFFERING = 0.2;

    /** The two sides of one circuit. */
    record Pair(Side canary, Side live) {}

    /** The shares of calls that failed or were rejected. */
    record Verdict(Comparison.Judgement judgement, double canary, double live, long calls) {
        String sentence() {
            String shares = String.format(
                    Locale.ROOT,
                    "%.1f%% of the canary's %,d calls failed or were rejected, against %.1f%% of the rest",
                    100 * canary,
                    calls,
                    100 * live);
            return switch (judgement) {
                case TOO_THIN ->
                    "There is too little traffic to tell: each side needs " + FEWEST_CALLS
                            + " calls on the same circuits.";
                case NO_WORSE -> "The canary is no worse: " + shares + ".";
                case BOTH_SUFFER -> "Both are suffering, so the canary is not to blame: " + shares + ".";
                case UNCLEAR -> "The canary looks worse, but not clearly so: " + shares + ".";
                case WORSE -> "The canary is clearly worse: " + shares + ".";
            };
        }
    }

    /** Of each side's calls. The live side's circuits are weighted by the canary's calls. */
    private record Shares(double canary, double live) {
        static Shares of(List<Pair> pairs, ToLongFunction<Side> count) {
            double calls = 0;
            double canary = 0;
            double live = 0;
            for (Pair pair : pairs) {
                calls += (double) pair.canary().calls();
                canary += (double) count.applyAsLong(pair.canary());
                live += (double) pair.canary().calls()
                        * count.applyAsLong(pair.live())
                        / pair.live().calls();
            }
            return new Shares(canary / calls, live / calls);
        }
    }

    private CanaryJudge() {}

    /** A busy circuit must not hide the harm to a quiet one, so each is also judged alone. */
    static Verdict of(Collection<Pair> circuits) {
        return Stream.concat(Stream.of(together(circuits)), circuits.stream().map(pair -> together(List.of(pair))))
                .filter(verdict -> verdict.judgement() == Comparison.Judgement.WORSE)
                .findFirst()
                .orElseGet(() -> together(circuits));
    }

    private static Verdict together(Collection<Pair> circuits) {
        List<Pair> pairs = circuits.stream()
                .filter(pair -> Math.min(pair.canary().calls(), pair.live().calls()) >= FEWEST_IN_A_CIRCUIT)
                .toList();
        long calls = pairs.stream().mapToLong(pair -> pair.canary().calls()).sum();
        long liveCalls = pairs.stream().mapToLong(pair -> pair.live().calls()).sum();
        if (Math.min(calls, liveCalls) < FEWEST_CALLS) {
            return new Verdict(Comparison.Judgement.TOO_THIN, 0, 0, calls);
        }
        Shares harmed = Shares.of(pairs, Side::harmed);
        Shares limited = Shares.of(pairs, Side::rejectedRateLimit);
        double canary = harmed.canary();
        double live = harmed.live();
        double pooled = (canary * calls + live * liveCalls) / (calls + liveCalls);
        double noise = DEVIATIONS * Math.sqrt(pooled * (1 - pooled) * (1.0 / calls + 1.0 / liveCalls));
        return new Verdict(judge(harmed, limited, noise), canary, live, calls);
    }

    private static Comparison.Judgement judge(Shares harmed, Shares limited, double noise) {
        double canary = harmed.canary();
        double live = harmed.live();
        // In an outage, a breaker that opens sooner rejects what would have failed anyway. A rate limit has no such
        // excuse.
        boolean limitsMore = limited.canary() >= limited.live() + SUFFERING;
        if (isOutage(live, limited.live()) && !limitsMore && canary >= SUFFERING && canary < 3 * live) {
            return Comparison.Judgement.BOTH_SUFFER;
        }
        if (canary <= live + MARGIN) {
            return Comparison.Judgement.NO_WORSE;
        }
        // Where the live limit rejects half of the calls, the harm cannot double, but what gets through can halve.
        boolean farWorse = canary >= 2 * live + MARGIN || 1 - canary <= (1 - live) / 2;
        return farWorse && canary - live > noise ? Comparison.Judgement.WORSE : Comparison.Judgement.UNCLEAR;
    }

    /** It goes by the calls that the rate limit let through, since a limit that does its job is no outage. */
    private static boolean isOutage(double harmed, double limited) {
        return harmed > limited && harmed - limited >= SUFFERING * (1 - limited);
    }
}
