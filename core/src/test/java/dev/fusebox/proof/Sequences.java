package dev.fusebox.proof;

import static dev.fusebox.proof.Policies.ticks;
import static net.jqwik.api.Arbitraries.frequency;
import static net.jqwik.api.Arbitraries.frequencyOf;
import static net.jqwik.api.Arbitraries.integers;
import static net.jqwik.api.Arbitraries.just;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.Policy;
import dev.fusebox.Verdict;
import dev.fusebox.internal.policy.OverrideAction;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.Tuple;

/** Random sequences of steps. */
final class Sequences {
    private static final int LONGEST = 150;

    private Sequences() {}

    /** Calls, permits, clock steps and resets. */
    static Arbitrary<List<Step<Circuit>>> ofTraffic() {
        return sequenceOf(traffic());
    }

    /** The same, with edits and overrides among them. */
    static Arbitrary<List<Step<? super Circuit.Operated>>> ofTrafficAndOperations() {
        return sequenceOf(frequencyOf(
                Tuple.of(80, traffic()),
                Tuple.of(8, Policies.any().map(Step::edit)),
                Tuple.of(1, just(Step.edit(BreakerPolicy.disabled()))),
                Tuple.of(3, forces().map(Step::start)),
                Tuple.of(3, indexes().map(Step::release)),
                Tuple.of(3, Arbitraries.of(0.5, 0.0, 0.25, 0.75, 0.875).map(Step::roll))));
    }

    private static Arbitrary<Step<Circuit>> traffic() {
        Arbitrary<Exception> exceptions =
                Arbitraries.of(new IOException(), new FileNotFoundException(), new IllegalStateException());
        return frequencyOf(
                Tuple.of(20, just(Step.succeed())),
                Tuple.of(15, exceptions.map(Step::fail)),
                Tuple.of(20, just(Step.acquire())),
                Tuple.of(20, Combinators.combine(indexes(), verdicts()).as(Step::complete)),
                Tuple.of(6, ticks(1, 2, 3, 5).map(Step::succeedAfter)),
                Tuple.of(22, ticks(1, 2, 3, 4, 8, 16).map(Step::advance)),
                Tuple.of(1, just(Duration.ofSeconds(60)).map(Step::advance)),
                Tuple.of(1, just(Step.reset())));
    }

    private static Arbitrary<Verdict> verdicts() {
        return frequency(
                Tuple.of(6, Verdict.SUCCESS),
                Tuple.of(2, Verdict.FAILURE),
                Tuple.of(1, Verdict.PERMANENT_FAILURE),
                Tuple.of(1, Verdict.retryAfter(Duration.ofSeconds(1))),
                Tuple.of(2, Verdict.IGNORED));
    }

    private static Arbitrary<Force> forces() {
        return Combinators.combine(
                        Arbitraries.of(OverrideAction.FORCE_OPEN, OverrideAction.FORCE_CLOSE),
                        Arbitraries.of(100.0, 50.0, 75.0),
                        Arbitraries.of(true, false),
                        Arbitraries.oneOf(ticks(1, 4, 12, 40), just(Policy.UNLIMITED)))
                .as(Force::new);
    }

    private static Arbitrary<Integer> indexes() {
        return integers().between(0, 5);
    }

    private static <T> Arbitrary<List<T>> sequenceOf(Arbitrary<T> steps) {
        return steps.list().ofMaxSize(LONGEST).withSizeDistribution(RandomDistribution.uniform());
    }
}
