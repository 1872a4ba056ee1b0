package dev.fusebox.internal.format;

import java.util.Map;
import java.util.function.BiConsumer;

/** A type with one more check for new input. What was saved before the check existed is spared it. */
record CheckedType<T>(ValueType<T> base, BiConsumer<String, T> check) implements ValueType<T> {
    @Override
    public T read(String field, Object written) {
        T value = base.read(field, written);
        check.accept(field, value);
        return value;
    }

    @Override
    public Map<String, Object> schema() {
        return base.schema();
    }

    @Override
    public ValueType<T> asSaved() {
        return base.asSaved();
    }
}
