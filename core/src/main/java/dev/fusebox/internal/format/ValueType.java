package dev.fusebox.internal.format;

import java.util.Map;

/** A kind of value that a field can hold. */
public interface ValueType<T> {
    /** Checks and converts a string, number, boolean, list or map, or throws {@link InvalidFieldException}. */
    T read(String field, Object written);

    /** The JSON Schema of what {@link #read} accepts. */
    Map<String, Object> schema();

    /** The type for values that are already saved. It takes all that any release has accepted. */
    default ValueType<T> asSaved() {
        return this;
    }
}
