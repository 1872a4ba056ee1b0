package dev.fusebox.importer.resilience4j;

import dev.fusebox.importer.settings.SourcedValue;
import dev.fusebox.internal.format.Durations;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The wait function that one block builds, and that those below it inherit whole. Resilience4j picks it from a few overloads,
 * and drops without a word what the overload has no parameter for.
 *
 * @param multiplier 1 if the waits do not grow
 * @param factor 0 if they are not random
 * @param switches the flags that chose it
 */
record WaitFunction(
        SourcedValue<Duration> first,
        SourcedValue<Double> multiplier,
        SourcedValue<Double> factor,
        SourcedValue<Duration> cap,
        List<SourcedValue<Boolean>> switches) {
    private static final String IGNORED = "A silent trap: Resilience4j ignores it too, ";

    static WaitFunction byDefault(Key<Duration> wait) {
        return new WaitFunction(
                SourcedValue.byDefault(wait.byDefault()),
                SourcedValue.byDefault(1.0),
                SourcedValue.byDefault(0.0),
                SourcedValue.byDefault(Durations.UNLIMITED),
                List.of());
    }

    /** Empty if the block has no wait of its own. */
    static Optional<WaitFunction> of(Block block, Key<Duration> wait, Key<Duration> cap) {
        if (!block.has(wait)) {
            Stream.of(Keys.EXPONENTIAL, Keys.RANDOMIZED, Keys.MULTIPLIER, Keys.FACTOR, cap)
                    .forEach(key ->
                            block.get(key).leaveOut(IGNORED + "unless the same block sets " + wait.name() + "."));
            return Optional.empty();
        }
        boolean grows = block.get(Keys.EXPONENTIAL).value();
        boolean random = block.get(Keys.RANDOMIZED).value();
        SourcedValue<Duration> first = wholeMillis(block.get(wait));
        if ((grows || random) && first.value().isZero()) {
            throw first.invalid(
                    "must be at least 1ms with a backoff or a randomized wait; Resilience4j would fail too");
        }
        String lacksGrowth = grows ? null : Keys.EXPONENTIAL.name();
        String lacksMultiplier = grows && !block.has(Keys.MULTIPLIER) ? Keys.MULTIPLIER.name() : null;
        String lacksFactor = random && !block.has(Keys.FACTOR) ? Keys.FACTOR.name() : null;
        return Optional.of(new WaitFunction(
                first,
                unless(block.get(Keys.MULTIPLIER), 1.0, lacksGrowth),
                random
                        ? unless(block.get(Keys.FACTOR), Keys.FACTOR.byDefault(), lacksMultiplier)
                        : unless(block.get(Keys.FACTOR), 0.0, Keys.RANDOMIZED.name()),
                wholeMillis(unless(block.get(cap), Durations.UNLIMITED, lacksGrowth, lacksMultiplier, lacksFactor)),
                List.of(block.get(Keys.EXPONENTIAL), block.get(Keys.RANDOMIZED))));
    }

    /** Each wait is cut to whole milliseconds before the next is made from it, so a very short one never grows. */
    SourcedValue<Double> growth() {
        long millis = first.value().toMillis();
        return (long) (millis * multiplier.value()) == millis ? multiplier.as(1.0) : multiplier;
    }

    /** No wait is above the cap, the first included. */
    SourcedValue<Duration> start() {
        return first.as(Collections.min(List.of(first.value(), cap.value())));
    }

    SourcedValue<Double> jitterPercent() {
        return factor.as(BigDecimal.valueOf(factor.value()).movePointRight(2).doubleValue());
    }

    boolean isCapped() {
        return cap.isSet();
    }

    void carrySwitches() {
        switches.forEach(flag -> flag.carry("It chose the waits."));
    }

    private static <T> SourcedValue<T> unless(SourcedValue<T> given, T otherwise, @Nullable String... lacking) {
        String missing = Stream.of(lacking).filter(Objects::nonNull).collect(Collectors.joining(" and "));
        if (missing.isEmpty()) {
            return given;
        }
        given.leaveOut(IGNORED + "without " + missing + " beside it.");
        return SourcedValue.byDefault(otherwise);
    }

    private static SourcedValue<Duration> wholeMillis(SourcedValue<Duration> given) {
        return given.isSet() ? given.as(Duration.ofMillis(given.value().toMillis())) : given;
    }
}
