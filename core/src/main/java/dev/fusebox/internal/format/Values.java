package dev.fusebox.internal.format;

import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a {@link Shape} read. Two are equal when they give the same fields the same values, however spelt. */
public final class Values {
    private final Map<String, Object> values;
    private final Map<String, Object> written;

    Values(Map<String, Object> values, Map<String, Object> written) {
        this.values = values;
        this.written = Collections.unmodifiableMap(written);
    }

    /** The value of a field that is required or has a default. */
    public <T> T get(Field<T> field) {
        return find(field)
                .orElseGet(
                        () -> field.type().read(field.name(), Objects.requireNonNull(field.byDefault(), field.name())));
    }

    /** The value that was given, if one was. */
    @SuppressWarnings("unchecked") // It was put there by this field's own type.
    public <T> Optional<T> find(Field<T> field) {
        return Optional.ofNullable((T) values.get(field.name()));
    }

    public boolean has(Field<?> field) {
        return values.containsKey(field.name());
    }

    /** The given fields as JSON-shaped data, in the order of the table. */
    public Map<String, Object> written() {
        return written;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Values that && values.equals(that.values);
    }

    @Override
    public int hashCode() {
        return values.hashCode();
    }

    @Override
    public String toString() {
        return written.toString();
    }
}
