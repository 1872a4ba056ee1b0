package dev.fusebox.proof;

import static net.jqwik.api.Arbitraries.frequency;
import static net.jqwik.api.Arbitraries.just;
import static net.jqwik.api.Arbitraries.oneOf;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.Policy;
import java.time.Duration;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Builders;
import net.jqwik.api.Builders.BuilderCombinator;
import net.jqwik.api.Combinators;
import net.jqwik.api.Tuple;

/**
 * Random breaker sections. Windows are small, so that they fill, and all times are whole ticks, so that the clock often
 * lands exactly on a limit.
 */
final class Policies {
    private static final Duration TICK = Duration.ofMillis(250);

    private record Window(boolean timed, int size, int minimumCalls, int probes) {
        BreakerPolicy.Builder applyTo(BreakerPolicy.Builder builder) {
            builder.minimumCalls(minimumCalls).probes(probes);
            return timed ? builder.windowTime(Duration.ofSeconds(size)) : builder.windowCalls(size);
        }
    }

    private Policies() {}

    /** Every field varies. */
    static Arbitrary<BreakerPolicy> any() {
        return withCommonFields(windows())
                .use(oneOf(ticks(4, 12), just(Policy.UNLIMITED)))
                .withProbability(0.7)
                .in(BreakerPolicy.Builder::windowIdle)
                .use(oneOf(ticks(2, 4, 12), just(Policy.UNLIMITED)))
                .withProbability(0.7)
                .in(BreakerPolicy.Builder::probeTimeout)
                .use(ticks(4, 16))
                .withProbability(0.3)
                .in(BreakerPolicy.Builder::rampUp)
                .use(Arbitraries.of(25.0, 50.0))
                .withProbability(0.3)
                .in(BreakerPolicy.Builder::openForJitterPercent)
                .use(frequency(Tuple.of(5, false), Tuple.of(1, true)))
                .in(BreakerPolicy.Builder::observeOnly)
                .use(Arbitraries.of(BreakerPolicy.Counts.class))
                .in(BreakerPolicy.Builder::counts)
                .use(Arbitraries.of(false, true))
                .in(BreakerPolicy.Builder::countBulkheadRejections)
                .build(BreakerPolicy.Builder::build);
    }

    /** Only what Resilience4j has too. It would judge the trials early if there were more than the minimum of calls. */
    static Arbitrary<BreakerPolicy> sharedWithResilience4j() {
        return withCommonFields(windows().filter(window -> window.probes() <= window.minimumCalls()))
                .build(builder -> builder.windowIdle(Policy.UNLIMITED)
                        .probeTimeout(Policy.UNLIMITED)
                        .build());
    }

    static Arbitrary<Duration> ticks(Integer... counts) {
        return Arbitraries.of(counts).map(TICK::multipliedBy);
    }

    private static BuilderCombinator<BreakerPolicy.Builder> withCommonFields(Arbitrary<Window> windows) {
        return Builders.withBuilder(BreakerPolicy::builder)
                .use(windows)
                .in((builder, window) -> window.applyTo(builder))
                .use(percents())
                .in(BreakerPolicy.Builder::failureRatePercent)
                .use(Combinators.combine(ticks(1, 2, 4), percents()).as(Tuple::of))
                .withProbability(0.6)
                .in((builder, slow) -> builder.slowAfter(slow.get1()).slowRatePercent(slow.get2()))
                .use(ticks(1, 4, 8))
                .in(BreakerPolicy.Builder::openFor)
                .use(oneOf(ticks(8, 20), just(Policy.UNLIMITED)))
                .withProbability(0.5)
                .in(BreakerPolicy.Builder::openForMax)
                .use(Arbitraries.of(2.0, 1.0, 3.0))
                .in(BreakerPolicy.Builder::openForMultiplier)
                .use(just("java.io.IOException"))
                .withProbability(0.2)
                .in(BreakerPolicy.Builder::recordExceptions)
                .use(just("java.io.FileNotFoundException"))
                .withProbability(0.2)
                .in(BreakerPolicy.Builder::ignoreExceptions);
    }

    private static Arbitrary<Window> windows() {
        return Combinators.combine(
                        Arbitraries.of(false, true),
                        Arbitraries.of(1, 2, 3, 4, 6, 10),
                        Arbitraries.of(1, 2, 3, 5),
                        Arbitraries.of(1, 2, 3))
                .as(Window::new)
                .filter(window -> window.timed() || window.minimumCalls() <= window.size());
    }

    private static Arbitrary<Double> percents() {
        return Arbitraries.of(50.0, 100.0, 25.0, 33.4, 75.0);
    }
}
