package dev.fusebox.internal.format;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One row of a {@link Shape}. The default is given as a user would write it. */
public record Field<T>(
        String name, ValueType<T> type, @Nullable Object byDefault, boolean required, String help) {

    public static <T> Field<T> required(String name, ValueType<T> type, String help) {
        return new Field<>(name, type, null, true, help);
    }

    public static <T> Field<T> optional(String name, ValueType<T> type, String help) {
        return new Field<>(name, type, null, false, help);
    }

    public static <T> Field<T> defaulting(String name, ValueType<T> type, Object byDefault, String help) {
        return new Field<>(name, type, byDefault, false, help);
    }

    public InvalidFieldException invalid(String complaint) {
        return new InvalidFieldException(name, complaint);
    }

    Field<T> asSaved() {
        return new Field<>(name, type.asSaved(), byDefault, required, help);
    }

    Map<String, Object> schema() {
        Map<String, Object> schema = new LinkedHashMap<>(type.schema());
        schema.put("description", help);
        if (byDefault != null) {
            schema.put("default", byDefault);
        }
        return schema;
    }
}
