package dev.fusebox.internal.format;

import java.util.Map;

/** A kind of value that a field can hold. */
public interface ValueType<T> {
    /** Checks and converts a string, number, boolean, list or map, or throws {@link InvalidFieldException}. */
    T read(String field, Object written);

    /** The JSON Schema of what {@link #read} accepts. */
    Map<String, Object> schema();
}
