package dev.fusebox.internal.policy;

import dev.fusebox.BreakerPolicy.Counts;
import dev.fusebox.DecisionScope;
import dev.fusebox.internal.format.Choices;
import dev.fusebox.internal.format.ClassNames;
import dev.fusebox.internal.format.Durations;
import dev.fusebox.internal.format.Field;
import dev.fusebox.internal.format.Numbers;
import dev.fusebox.internal.format.Shape;
import dev.fusebox.internal.format.Values;
import java.time.Duration;
import java.util.List;

/** The {@code breaker} section. */
public final class BreakerFields {
    public static final Field<Double> FAILURE_RATE_PERCENT = Field.defaulting(
            "failureRatePercent",
            Numbers.percent(1, 100),
            50,
            "Opens when this share of the window, or more, has failed.");
    public static final Field<Duration> SLOW_AFTER =
            Field.optional("slowAfter", Durations.POSITIVE, "A call that takes longer is slow. Off by default.");
    public static final Field<Double> SLOW_RATE_PERCENT = Field.defaulting(
            "slowRatePercent", Numbers.percent(1, 100), 100, "Opens when this share of the window, or more, was slow.");
    public static final Field<Integer> WINDOW_CALLS =
            Field.defaulting("windowCalls", Numbers.whole(1, 10_000), 20, "Judge the last so many calls.");
    public static final Field<Duration> WINDOW_TIME = Field.optional(
            "windowTime",
            Durations.between(Duration.ofSeconds(1), Duration.ofHours(1)),
            "Judge the calls of the last so many seconds, in place of windowCalls.");
    public static final Field<Duration> WINDOW_IDLE = Field.defaulting(
            "windowIdle",
            Durations.POSITIVE_OR_UNLIMITED,
            "1h",
            "A count window with no call for this long is emptied.");
    public static final Field<Integer> MINIMUM_CALLS = Field.defaulting(
            "minimumCalls",
            Numbers.whole(1, Integer.MAX_VALUE),
            20,
            "No verdict on fewer calls. With a smaller windowCalls, that is the default.");
    public static final Field<Duration> OPEN_FOR =
            Field.defaulting("openFor", Durations.POSITIVE, "30s", "The cool-down before a trial call.");
    public static final Field<Duration> OPEN_FOR_MAX = Field.optional(
            "openForMax",
            Durations.POSITIVE_OR_UNLIMITED,
            "The cool-down grows up to this after failed trials. By default it does not grow.");
    public static final Field<Double> OPEN_FOR_MULTIPLIER = Field.defaulting(
            "openForMultiplier", Numbers.decimal(1, 100), 2, "How much the cool-down grows after each failed trial.");
    public static final Field<Double> OPEN_FOR_JITTER_PERCENT = Field.defaulting(
            "openForJitterPercent",
            Numbers.percent(0, 100),
            0,
            "Plus or minus, so that instances do not all try at once.");
    public static final Field<Integer> PROBES = Field.defaulting(
            "probes", Numbers.whole(1, 10_000), 1, "Trial calls when half-open, judged by the same rates.");
    public static final Field<Duration> PROBE_TIMEOUT = Field.optional(
            "probeTimeout",
            Durations.POSITIVE_OR_UNLIMITED,
            "A trial that hangs this long fails. By default, the longest of 60s and the timeouts.");
    public static final Field<Duration> RAMP_UP = Field.defaulting(
            "rampUp", Durations.ZERO_OR_MORE, "0s", "After closing, the admitted share grows to 100% over this time.");
    public static final Field<Counts> COUNTS = Field.defaulting(
            "counts",
            Choices.of(Counts.class),
            "calls",
            "With calls, a call that a retry rescued is one success. With attempts, each attempt counts.");
    public static final Field<Boolean> COUNT_BULKHEAD_REJECTIONS = Field.defaulting(
            "countBulkheadRejections", Choices.FLAG, false, "Whether a full bulkhead counts as a failure.");
    public static final Field<Boolean> OBSERVE_ONLY =
            Field.defaulting("observeOnly", Choices.FLAG, false, "Track and report the state, but reject nothing.");
    public static final Field<DecisionScope> SCOPE = Field.defaulting(
            "scope",
            Choices.of(DecisionScope.class),
            "instance",
            "With fleet, a service's instances also judge their calls together.");
    public static final Field<List<String>> RECORD_EXCEPTIONS = Field.defaulting(
            "recordExceptions",
            ClassNames.LIST,
            List.of(),
            "Only these classes and their subclasses count as failures, and others as successes. Empty means all.");
    public static final Field<List<String>> IGNORE_EXCEPTIONS = Field.defaulting(
            "ignoreExceptions",
            ClassNames.LIST,
            List.of(),
            "These classes and their subclasses count as nothing, and get no retry and no fallback.");

    static final Shape SHAPE = new Shape(
            BreakerFields::check,
            SectionFields.ENABLED,
            FAILURE_RATE_PERCENT,
            SLOW_AFTER,
            SLOW_RATE_PERCENT,
            WINDOW_CALLS,
            WINDOW_TIME,
            WINDOW_IDLE,
            MINIMUM_CALLS,
            OPEN_FOR,
            OPEN_FOR_MAX,
            OPEN_FOR_MULTIPLIER,
            OPEN_FOR_JITTER_PERCENT,
            PROBES,
            PROBE_TIMEOUT,
            RAMP_UP,
            COUNTS,
            COUNT_BULKHEAD_REJECTIONS,
            OBSERVE_ONLY,
            SCOPE,
            RECORD_EXCEPTIONS,
            IGNORE_EXCEPTIONS);

    private BreakerFields() {}

    private static void check(Values breaker) {
        checkWindow(breaker);
        if (!breaker.has(SLOW_AFTER) && breaker.get(SLOW_RATE_PERCENT) < 100) {
            throw SLOW_RATE_PERCENT.invalid("needs slowAfter, which says when a call is slow");
        }
        Duration openFor = breaker.get(OPEN_FOR);
        if (breaker.find(OPEN_FOR_MAX).orElse(openFor).compareTo(openFor) < 0) {
            throw OPEN_FOR_MAX.invalid("must be at least openFor, " + Durations.format(openFor));
        }
    }

    private static void checkWindow(Values breaker) {
        if (!breaker.has(WINDOW_TIME)) {
            int calls = breaker.get(WINDOW_CALLS);
            if (breaker.find(MINIMUM_CALLS).orElse(calls) > calls) {
                throw MINIMUM_CALLS.invalid(
                        "must be at most windowCalls, " + calls + ", or the breaker could never open");
            }
        } else if (breaker.has(WINDOW_CALLS)) {
            throw WINDOW_TIME.invalid("cannot be given together with windowCalls; choose one");
        } else if (breaker.get(WINDOW_TIME).toNanosPart() != 0) {
            throw WINDOW_TIME.invalid("must be a whole number of seconds");
        }
    }
}
