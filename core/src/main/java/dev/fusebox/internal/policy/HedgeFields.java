package dev.fusebox.internal.policy;

import dev.fusebox.internal.format.Durations;
import dev.fusebox.internal.format.Field;
import dev.fusebox.internal.format.Numbers;
import dev.fusebox.internal.format.Shape;
import java.time.Duration;

/** The {@code hedge} section. */
public final class HedgeFields {
    public static final Field<Double> EXTRA_LOAD = Field.defaulting(
            "extraLoadPercent",
            Numbers.percent(0.1, 50),
            2,
            "At most this share of calls gets a second attempt beside the first.");
    public static final Field<Duration> AFTER = Field.optional(
            "after",
            Durations.POSITIVE,
            "The wait before it. By default it is measured, so that only the slowest calls get one.");

    static final Shape SHAPE = new Shape(hedge -> {}, SectionFields.ENABLED, EXTRA_LOAD, AFTER);

    private HedgeFields() {}
}
