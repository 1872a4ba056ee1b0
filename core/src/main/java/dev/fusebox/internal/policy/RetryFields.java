package dev.fusebox.internal.policy;

import dev.fusebox.Backoff;
import dev.fusebox.internal.format.Choices;
import dev.fusebox.internal.format.ClassNames;
import dev.fusebox.internal.format.Durations;
import dev.fusebox.internal.format.Field;
import dev.fusebox.internal.format.Numbers;
import dev.fusebox.internal.format.Shape;
import dev.fusebox.internal.format.Values;
import java.time.Duration;
import java.util.List;

/** The {@code retry} section. */
public final class RetryFields {
    public static final Field<Integer> MAX_ATTEMPTS =
            Field.defaulting("maxAttempts", Numbers.whole(1, 100), 3, "How many attempts, the first included.");
    public static final Field<Backoff> BACKOFF = Field.defaulting(
            "backoff", Choices.of(Backoff.class), "full-jitter", "How the waits between attempts are chosen.");
    public static final Field<Duration> BASE_DELAY = Field.defaulting(
            "baseDelay", Durations.ZERO_OR_MORE, "100ms", "The wait that the first retry starts from.");
    public static final Field<Double> MULTIPLIER =
            Field.defaulting("multiplier", Numbers.decimal(1, 100), 2, "How much the wait grows with each retry.");
    public static final Field<Duration> MAX_DELAY = Field.defaulting(
            "maxDelay",
            Numbers.orUnlimited(Durations.ZERO_OR_MORE, Durations.UNLIMITED),
            "30s",
            "No wait is ever longer.");
    public static final Field<Double> JITTER_PERCENT = Field.defaulting(
            "jitterPercent", Numbers.percent(0, 100), 0, "Plus or minus, for the fixed and exponential backoffs.");
    public static final Field<Double> BUDGET_PERCENT = Field.defaulting(
            "budgetPercent",
            Numbers.orUnlimited(Numbers.percent(0, 10_000), Double.POSITIVE_INFINITY),
            20,
            "In any 10 s, an instance's retries stay within this share of its calls, plus budgetMinimum.");
    public static final Field<Integer> BUDGET_MINIMUM = Field.defaulting(
            "budgetMinimum",
            Numbers.orUnlimited(Numbers.whole(0, Integer.MAX_VALUE), Integer.MAX_VALUE),
            10,
            "Retries allowed in any 10 s, however few the calls.");
    public static final Field<List<Integer>> STATUSES = Field.defaulting(
            "statuses",
            Numbers.FAILURE_STATUSES,
            List.of(408, 429, 502, 503, 504),
            "The HTTP statuses that the HTTP adapters retry.");
    public static final Field<List<String>> RETRY_EXCEPTIONS = Field.defaulting(
            "retryExceptions",
            ClassNames.LIST,
            List.of(),
            "Retry only these classes and their subclasses. Empty means all.");
    public static final Field<List<String>> IGNORE_EXCEPTIONS = Field.defaulting(
            "ignoreExceptions", ClassNames.LIST, List.of(), "Never retry these classes and their subclasses.");

    static final Shape SHAPE = new Shape(
            RetryFields::check,
            SectionFields.ENABLED,
            MAX_ATTEMPTS,
            BACKOFF,
            BASE_DELAY,
            MULTIPLIER,
            MAX_DELAY,
            JITTER_PERCENT,
            BUDGET_PERCENT,
            BUDGET_MINIMUM,
            STATUSES,
            RETRY_EXCEPTIONS,
            IGNORE_EXCEPTIONS);

    private RetryFields() {}

    private static void check(Values retry) {
        if (retry.get(BASE_DELAY).compareTo(retry.get(MAX_DELAY)) > 0) {
            throw MAX_DELAY.invalid("is " + Durations.format(retry.get(MAX_DELAY)) + " and must be at least baseDelay, "
                    + Durations.format(retry.get(BASE_DELAY)));
        }
        Backoff backoff = retry.get(BACKOFF);
        if (retry.get(JITTER_PERCENT) > 0 && backoff != Backoff.FIXED && backoff != Backoff.EXPONENTIAL) {
            throw JITTER_PERCENT.invalid(
                    "needs the fixed or exponential backoff; " + Choices.word(backoff) + " has jitter of its own");
        }
    }
}
