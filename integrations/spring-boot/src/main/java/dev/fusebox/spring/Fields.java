package dev.fusebox.spring;

import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ReflectionUtils;

/** Reaches what Spring's HTTP clients keep private. Every caller has a way that works without, for a version that differs. */
final class Fields {
    private Fields() {}

    /** Null also if there is no such field. */
    static @Nullable Object get(Object owner, String name) {
        Field field = find(owner, name);
        return field == null ? null : ReflectionUtils.getField(field, owner);
    }

    /** Does nothing if there is no such field. */
    static void set(Object owner, String name, Object value) {
        Field field = find(owner, name);
        if (field != null && field.getType().isInstance(value)) {
            ReflectionUtils.setField(field, owner, value);
        }
    }

    /** What is inside all the wrappers that keep their delegate in a field of this name. */
    static <T> T innermost(T wrapper, Class<T> type, String name) {
        Object inner = get(wrapper, name);
        return type.isInstance(inner) ? innermost(type.cast(inner), type, name) : wrapper;
    }

    private static @Nullable Field find(Object owner, String name) {
        Field field = ReflectionUtils.findField(owner.getClass(), name);
        return field != null && field.trySetAccessible() ? field : null;
    }
}
