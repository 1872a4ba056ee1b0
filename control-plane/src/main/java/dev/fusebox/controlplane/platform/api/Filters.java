package dev.fusebox.controlplane.platform.api;

import dev.fusebox.internal.format.Choices;
import dev.fusebox.internal.format.InvalidFieldException;
import dev.fusebox.internal.format.Texts;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ValueRange;
import org.jspecify.annotations.Nullable;

/** Checks the query parameters that filter a list. One that is absent or empty gives null, and filters nothing. */
public final class Filters {
    private Filters() {}

    public static @Nullable String name(String parameter, @Nullable String given) {
        return given == null || given.isEmpty() ? null : Texts.checkName(parameter, given);
    }

    public static <E extends Enum<E>> @Nullable E choice(String parameter, @Nullable String given, Class<E> type) {
        return given == null || given.isEmpty() ? null : Choices.of(type).read(parameter, given);
    }

    public static String required(String parameter, @Nullable String given) {
        return Texts.checkName(parameter, given == null ? "" : given);
    }

    public static boolean flag(String parameter, @Nullable String given) {
        if (given != null && !given.matches("|true|false")) {
            throw new InvalidFieldException(parameter, "must be true or false, not " + Texts.quote(given));
        }
        return "true".equals(given);
    }

    public static @Nullable Instant time(String parameter, @Nullable String given) {
        if (given == null || given.isEmpty()) {
            return null;
        }
        try {
            // In a query string, an offset's plus sign reads as a space.
            OffsetDateTime time = OffsetDateTime.parse(given.replace(' ', '+'));
            ValueRange.of(1970, 9999).checkValidValue(time.getYear(), ChronoField.YEAR);
            return time.toInstant();
        } catch (DateTimeException e) {
            throw new InvalidFieldException(
                    parameter, "must be a time with a zone, such as 2026-01-31T09:00:00Z, not " + Texts.quote(given));
        }
    }

    public static boolean passes(@Nullable Object filter, @Nullable Object value) {
        return filter == null || filter.equals(value);
    }

    public static @Nullable Long number(String field, @Nullable String given) {
        if (given != null && !given.matches("\\d{1,18}")) {
            throw new InvalidFieldException(field, "must be a whole number, not " + Texts.quote(given));
        }
        return given == null ? null : Long.valueOf(given);
    }
}
