package dev.fusebox.internal.decider;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Divides turns among instances by max-min fairness: none gets more than another that wants more than it gets. */
final class FairShares {
    /** Where there is not enough for all, instances with no demand get this fraction, for their odd calls. */
    private static final int FOR_ODD_CALLS = 10;

    /** Below so many turns each, one more or less is felt, so the odd ones go round. */
    private static final int FEW = 5;

    record Demand(int wanted, long sinceTurn) {}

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
        int left = budget - raise(shares, oddCalls, budget / FOR_ODD_CALLS, latestCallerFirst);
        left -= raise(shares, wanted, left, left < FEW * callers ? longestWaitFirst : oldestFirst);
        left -= raise(shares, oddCalls, left, latestCallerFirst);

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
