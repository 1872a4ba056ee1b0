package dev.fusebox.internal.policy;

import dev.fusebox.internal.format.Durations;
import dev.fusebox.internal.format.Field;
import dev.fusebox.internal.format.Shape;
import java.time.Duration;

/** The {@code timeout} section. */
public final class TimeoutFields {
    public static final Field<Duration> PER_ATTEMPT =
            Field.optional("perAttempt", Durations.POSITIVE, "The longest that one attempt may take.");
    public static final Field<Duration> TOTAL = Field.optional(
            "total", Durations.POSITIVE, "The longest that a call may take, with its queueing, attempts and waits.");

    static final Shape SHAPE = new Shape(timeout -> {}, SectionFields.ENABLED, PER_ATTEMPT, TOTAL);

    private TimeoutFields() {}
}
