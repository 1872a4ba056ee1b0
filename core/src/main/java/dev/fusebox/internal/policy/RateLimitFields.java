package dev.fusebox.internal.policy;

import dev.fusebox.DecisionScope;
import dev.fusebox.internal.format.Choices;
import dev.fusebox.internal.format.Durations;
import dev.fusebox.internal.format.Field;
import dev.fusebox.internal.format.Numbers;
import dev.fusebox.internal.format.Shape;
import dev.fusebox.internal.format.Values;
import java.time.Duration;

/** The {@code rateLimit} section. */
public final class RateLimitFields {
    public static final Field<Integer> CALLS = Field.optional(
            "calls", Numbers.whole(1, Integer.MAX_VALUE), "No span of per holds more attempts than this. Required.");
    public static final Field<Duration> PER = Field.defaulting(
            "per", Durations.between(Duration.ofMillis(1), Duration.ofHours(1)), "1s", "The span that is limited.");
    public static final Field<Integer> BURST = Field.optional(
            "burst",
            Numbers.whole(1, Integer.MAX_VALUE),
            "How many may start at once. With 1 they are evenly spaced. By default, calls.");
    public static final Field<Duration> MAX_WAIT =
            Field.defaulting("maxWait", Durations.ZERO_OR_MORE, "0s", "How long a call may wait for its turn.");
    public static final Field<DecisionScope> SCOPE = Field.defaulting(
            "scope",
            Choices.of(DecisionScope.class),
            "instance",
            "With fleet, one limit for all the instances, of any service, that take this section.");
    public static final Field<Boolean> SHARED = Field.defaulting(
            "shared", Choices.FLAG, false, "One limit for all the endpoints that take this section, not one each.");
    public static final Field<Boolean> OBSERVE_ONLY = Field.defaulting(
            "observeOnly", Choices.FLAG, false, "Count the attempts that are over the limit, but reject nothing.");

    static final Shape SHAPE = new Shape(
            RateLimitFields::check, SectionFields.ENABLED, CALLS, PER, BURST, MAX_WAIT, SCOPE, SHARED, OBSERVE_ONLY);

    private RateLimitFields() {}

    private static void check(Values limit) {
        if (limit.get(SectionFields.ENABLED) && !limit.has(CALLS)) {
            throw CALLS.invalid("is required");
        }
        int calls = limit.find(CALLS).orElse(Integer.MAX_VALUE);
        if (limit.find(BURST).orElse(calls) > calls) {
            throw BURST.invalid("must be at most calls, " + calls);
        }
    }
}
