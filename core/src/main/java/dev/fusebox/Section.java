package dev.fusebox;

import dev.fusebox.internal.format.Choices;
import dev.fusebox.internal.format.Durations;
import dev.fusebox.internal.format.Field;
import dev.fusebox.internal.format.Values;
import dev.fusebox.internal.policy.SectionFields;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the sections of a policy share: each is a typed view of values that have been validated. */
abstract class Section {
    final Values values;

    Section(Values values) {
        this.values = values;
    }

    /** False when this switches the section off for the endpoints that match. */
    public boolean enabled() {
        return values.get(SectionFields.ENABLED);
    }

    @Override
    @SuppressWarnings("EqualsGetClass") // The subclasses are final, and an empty breaker is not an empty retry.
    public boolean equals(@Nullable Object other) {
        return other != null && getClass() == other.getClass() && values.equals(((Section) other).values);
    }

    @Override
    public int hashCode() {
        return values.hashCode();
    }

    @Override
    public String toString() {
        return values.toString();
    }

    /** A builder's fields, written as a user would write them, so that one validation serves code and files. */
    static final class Draft {
        private final Map<String, Object> fields = new HashMap<>();

        void set(Field<?> field, Object value) {
            fields.put(field.name(), written(Objects.requireNonNull(value, field.name())));
        }

        Values read(Field<Values> section) {
            return section.type().read(section.name(), fields);
        }

        static Values disabled(Field<Values> section) {
            return section.type().read(section.name(), Map.of(SectionFields.ENABLED.name(), false));
        }

        private static Object written(Object value) {
            if (value instanceof Duration duration) {
                return Durations.format(duration);
            }
            return value instanceof Enum<?> constant ? Choices.word(constant) : value;
        }
    }
}
