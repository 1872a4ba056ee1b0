package dev.fusebox.controlplane.api;

import dev.fusebox.internal.format.Choices;
import dev.fusebox.internal.format.Texts;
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

    public static boolean passes(@Nullable Object filter, @Nullable Object value) {
        return filter == null || filter.equals(value);
    }
}
