package dev.fusebox.internal.policy;

import dev.fusebox.internal.format.Choices;
import dev.fusebox.internal.format.Durations;
import dev.fusebox.internal.format.Field;
import dev.fusebox.internal.format.Numbers;
import dev.fusebox.internal.format.Shape;
import dev.fusebox.internal.format.Values;
import java.time.Duration;

/** The {@code bulkhead} section. */
public final class BulkheadFields {
    public static final Field<Integer> MAX_CONCURRENT = Field.optional(
            "maxConcurrent",
            Numbers.whole(1, Integer.MAX_VALUE),
            "How many calls may run at once in each instance. Required.");
    public static final Field<Boolean> ADAPTIVE = Field.defaulting(
            "adaptive", Choices.FLAG, false, "The limit finds its own level, between minConcurrent and maxConcurrent.");
    public static final Field<Integer> MIN_CONCURRENT = Field.defaulting(
            "minConcurrent", Numbers.whole(1, Integer.MAX_VALUE), 1, "An adaptive limit goes no lower than this.");
    public static final Field<Duration> MAX_WAIT =
            Field.defaulting("maxWait", Durations.ZERO_OR_MORE, "0s", "How long a call may wait for its turn.");
    public static final Field<Integer> MAX_QUEUE = Field.optional(
            "maxQueue", Numbers.whole(0, Integer.MAX_VALUE), "How many calls may wait. By default, maxConcurrent.");
    public static final Field<Boolean> SHARED = Field.defaulting(
            "shared", Choices.FLAG, false, "One limit for all the endpoints that take this section, not one each.");

    static final Shape SHAPE = new Shape(
            BulkheadFields::check,
            SectionFields.ENABLED,
            MAX_CONCURRENT,
            ADAPTIVE,
            MIN_CONCURRENT,
            MAX_WAIT,
            MAX_QUEUE,
            SHARED);

    private BulkheadFields() {}

    private static void check(Values bulkhead) {
        if (bulkhead.get(SectionFields.ENABLED) && !bulkhead.has(MAX_CONCURRENT)) {
            throw MAX_CONCURRENT.invalid("is required");
        }
        int most = bulkhead.find(MAX_CONCURRENT).orElse(Integer.MAX_VALUE);
        if (bulkhead.get(MIN_CONCURRENT) > most) {
            throw MIN_CONCURRENT.invalid("must be at most maxConcurrent, " + most);
        }
    }
}
