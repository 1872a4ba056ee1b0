package dev.fusebox.internal.decider;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Divides turns among instances by max-min fairness: none gets more than another that wants more than it gets. */
final class FairShares {
    /** Where there is not enough for all, instances with no demand get this fraction, for their odd calls. */
    private static final int FOR_ODD_CALLS = 10;

    /** Below so many turns each, one more or less is felt, so the odd ones go round. */
    private static final int FEW = 5;

    /** A limit too small for that fraction gives up one turn, but only to an instance that has called this recently. */
    private static final long RECENT = 300_000;

    /** It is refused if its last call got no turn. */
    record Demand(int wanted, long sinceTurn, boolean refused) {}

    private FairShares() {}

    /** The demands are oldest instance first. The shares add up to the budget. */
    static int[] of(int budget, List<Demand> demands) {
        int count = demands.size();
        if (demands.stream().allMatch(demand -> demand.wanted() <= budget / count / 2) && budget >= count) {
            return even(budget, count);
        }
        int[] shares = new int[count];
        List<Integer> oldestFirst = IntStream.range(0, count).boxed().toList();
        List<Integer> latestCallerFirst = oldestFirst.stream()
                .sorted(Comparator.comparingLong(index -> demands.get(index).sinceTurn()))
                .toList();
        List<Integer> longestWaitFirst = new ArrayList<>(latestCallerFirst);
        Collections.reverse(longestWaitFirst);

        int[] oddCalls =
                demands.stream().mapToInt(one -> one.wanted() == 0 ? 1 : 0).toArray();
        int[] wanted = demands.stream().mapToInt(Demand::wanted).toArray();
        long callers = Arrays.stream(wanted).filter(turns -> turns > 0).count();
        List<Integer> refusedFirst = Stream.concat(
                        longestWaitFirst.stream()
                                .filter(index -> demands.get(index).refused()),
                        latestCallerFirst.stream()
                                .filter(index -> !demands.get(index).refused()))
                .toList();
        int left = budget - raise(shares, oddCalls, keptForOddCalls(budget, demands), refusedFirst);
        left -= raise(shares, wanted, left, left < FEW * callers ? longestWaitFirst : oldestFirst);
        left -= raise(shares, oddCalls, left, refusedFirst);

        // What nobody wants yet goes half to those who call most, whose bursts are the largest, and half to all.
        long allWanted = Math.max(1, Arrays.stream(wanted).asLongStream().sum());
        long half = left / 2;
        for (int index = 0; index < count; index++) {
            int more = (int) (half * wanted[index] / allWanted);
            shares[index] += more;
            left -= more;
        }
        int[] rest = even(left, count);
        Arrays.setAll(shares, index -> shares[index] + rest[index]);
        return shares;
    }

    private static int keptForOddCalls(int budget, List<Demand> demands) {
        boolean needed =
                demands.stream().anyMatch(one -> one.wanted() == 0 && (one.refused() || one.sinceTurn() < RECENT));
        return Math.max(budget / FOR_ODD_CALLS, needed && budget > 1 ? 1 : 0);
    }

    /** What is left over goes to the first. */
    static int[] even(int budget, int count) {
        return IntStream.range(0, count)
                .map(index -> budget / count + (index < budget % count ? 1 : 0))
                .toArray();
    }

    /** Raises the shares towards their ceilings by equal steps, and returns how much of the budget that took. */
    static int raise(int[] shares, int[] ceilings, int budget, List<Integer> order) {
        int left = budget;
        List<Integer> wanting = order;
        while (left > 0) {
            wanting = wanting.stream()
                    .filter(index -> shares[index] < ceilings[index])
                    .toList();
            if (wanting.isEmpty()) {
                break;
            }
            int step = Math.max(1, left / wanting.size());
            for (int index : wanting) {
                int more = Math.min(Math.min(step, left), ceilings[index] - shares[index]);
                shares[index] += more;
                left -= more;
            }
        }
        return budget - left;
    }
}
