package dev.fusebox.internal.protobuf;

import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Takes the place of protobuf's {@code UnsafeUtil} in the agent's jar. It reaches the fields of messages, and says that it cannot
 * reach arrays or raw memory. For those, protobuf then uses plain Java.
 */
public final class UnsafeUtilReplacement {
    private UnsafeUtilReplacement() {}

    public static UnsafeReplacement getUnsafe() {
        return new UnsafeReplacement();
    }

    public static boolean hasUnsafeArrayOperations() {
        return false;
    }

    public static boolean hasUnsafeByteBufferOperations() {
        return false;
    }

    /** Protobuf asks this of each piece of a concatenated {@code ByteString}, and then parses it without the address. */
    public static long addressOffset(ByteBuffer buffer) {
        return 0;
    }

    public static long objectFieldOffset(Field field) {
        return FieldTable.add(field);
    }

    public static boolean getBoolean(Object message, long offset) {
        return (boolean) FieldTable.get(offset).get(message);
    }

    public static void putBoolean(Object message, long offset, boolean value) {
        FieldTable.get(offset).set(message, value);
    }

    public static int getInt(Object message, long offset) {
        return (int) FieldTable.get(offset).get(message);
    }

    public static void putInt(Object message, long offset, int value) {
        FieldTable.get(offset).set(message, value);
    }

    public static long getLong(Object message, long offset) {
        return (long) FieldTable.get(offset).get(message);
    }

    public static void putLong(Object message, long offset, long value) {
        FieldTable.get(offset).set(message, value);
    }

    public static float getFloat(Object message, long offset) {
        return (float) FieldTable.get(offset).get(message);
    }

    public static void putFloat(Object message, long offset, float value) {
        FieldTable.get(offset).set(message, value);
    }

    public static double getDouble(Object message, long offset) {
        return (double) FieldTable.get(offset).get(message);
    }

    public static void putDouble(Object message, long offset, double value) {
        FieldTable.get(offset).set(message, value);
    }

    public static @Nullable Object getObject(Object message, long offset) {
        return FieldTable.get(offset).get(message);
    }

    public static void putObject(Object message, long offset, @Nullable Object value) {
        FieldTable.get(offset).set(message, value);
    }
}
