package dev.fusebox.internal.protobuf;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;
import java.util.Arrays;

/**
 * Numbers the fields of messages. Protobuf takes such a number for the field's offset, and only ever hands it back. It asks once
 * for each field of a message class, so the table stays far below the 20 bits that it has for an offset.
 */
final class FieldTable {
    /** It is replaced, and never changed. */
    private static volatile VarHandle[] fields = {};

    private FieldTable() {}

    static synchronized long add(Field field) {
        int number = fields.length;
        VarHandle[] longer = Arrays.copyOf(fields, number + 1);
        longer[number] = handleOf(field);
        fields = longer;
        return number;
    }

    static VarHandle get(long number) {
        return fields[(int) number];
    }

    private static VarHandle handleOf(Field field) {
        try {
            return MethodHandles.privateLookupIn(field.getDeclaringClass(), MethodHandles.lookup())
                    .unreflectVarHandle(field);
        } catch (IllegalAccessException e) {
            throw new IllegalArgumentException(field + " is outside the agent's module", e);
        }
    }
}
