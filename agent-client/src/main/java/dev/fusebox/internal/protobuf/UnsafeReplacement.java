package dev.fusebox.internal.protobuf;

import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/**
 * Takes the place of {@code sun.misc.Unsafe} in the agent's jar, with the methods that protobuf's {@code MessageSchema} calls.
 * Guava refers to it too, but only in code for Android.
 */
public final class UnsafeReplacement {
    UnsafeReplacement() {}

    public long objectFieldOffset(Field field) {
        return FieldTable.add(field);
    }

    public int getInt(Object message, long offset) {
        return (int) FieldTable.get(offset).get(message);
    }

    public void putInt(Object message, long offset, int value) {
        FieldTable.get(offset).set(message, value);
    }

    public long getLong(Object message, long offset) {
        return (long) FieldTable.get(offset).get(message);
    }

    public void putLong(Object message, long offset, long value) {
        FieldTable.get(offset).set(message, value);
    }

    public @Nullable Object getObject(Object message, long offset) {
        return FieldTable.get(offset).get(message);
    }

    public void putObject(Object message, long offset, @Nullable Object value) {
        FieldTable.get(offset).set(message, value);
    }
}
