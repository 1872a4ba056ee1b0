package dev.fusebox.internal.ratelimit;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongBinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How many turns are in use from now on, as they come free. It has few steps, and so may count a turn too long, but never too
 * briefly.
 *
 * @param steps each has fewer turns than the one before, and lasts longer
 */
public record TurnsInUse(List<Step> steps) {
    public static final int MAX_STEPS = 16;
    public static final TurnsInUse NONE = new TurnsInUse(List.of());

    /** So many turns are in use for so many milliseconds. */
    public record Step(int turns, long lasts) {}

    public static TurnsInUse of(int turns, long lasts) {
        return of(List.of(new Step(turns, lasts)));
    }

    /** At each time, the most turns that any of the steps has then. */
    public static TurnsInUse of(List<Step> given) {
        List<Step> longestFirst = given.stream()
                .filter(step -> step.lasts() > 0)
                .sorted(Comparator.comparingLong(Step::lasts)
                        .thenComparingInt(Step::turns)
                        .reversed())
                .toList();
        List<Step> steps = new ArrayList<>();
        for (Step step : longestFirst) {
            if (step.turns() > (steps.isEmpty() ? 0 : steps.get(0).turns())) {
                steps.add(0, step);
            }
        }
        while (steps.size() > MAX_STEPS) {
            joinClosest(steps);
        }
        return new TurnsInUse(List.copyOf(steps));
    }

    /** How many are in use now. */
    public int turns() {
        return steps.isEmpty() ? 0 : steps.get(0).turns();
    }

    /** The same, so many milliseconds later. */
    public TurnsInUse after(long millis) {
        return of(steps.stream()
                .map(step -> new Step(step.turns(), step.lasts() - millis))
                .toList());
    }

    public TurnsInUse plus(TurnsInUse other) {
        return combine(other, Long::sum);
    }

    public TurnsInUse atLeast(TurnsInUse other) {
        return combine(other, Math::max);
    }

    public TurnsInUse atMost(int turns, long lasts) {
        return combine(of(turns, lasts), Math::min);
    }

    private TurnsInUse combine(TurnsInUse other, LongBinaryOperator operator) {
        return of(Stream.concat(steps.stream(), other.steps.stream())
                .map(Step::lasts)
                .map(time -> new Step(
                        (int) Math.min(Integer.MAX_VALUE, operator.applyAsLong(lasting(time), other.lasting(time))),
                        time))
                .toList());
    }

    private int lasting(long millis) {
        return steps.stream()
                .filter(step -> step.lasts() >= millis)
                .mapToInt(Step::turns)
                .max()
                .orElse(0);
    }

    /** Makes one step of the two neighbours for which that overstates least. */
    private static void joinClosest(List<Step> steps) {
        int first = IntStream.range(0, steps.size() - 1)
                .boxed()
                .min(Comparator.comparingDouble(index -> (double)
                                (steps.get(index).turns() - steps.get(index + 1).turns())
                        * (double)
                                (steps.get(index + 1).lasts() - steps.get(index).lasts())))
                .orElseThrow();
        int turns = steps.remove(first).turns();
        steps.set(first, new Step(turns, steps.get(first).lasts()));
    }
}
