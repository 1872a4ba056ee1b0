package dev.fusebox.spring;

import java.util.Enumeration;
import java.util.Iterator;
import java.util.Map;
import java.util.stream.BaseStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Spring calls all JSON repeatable, but JSON that is written from an iterator is an empty array the second time. */
final class Iterators {
    private Iterators() {}

    static boolean isOne(@Nullable Object value) {
        return value instanceof Iterator || value instanceof Enumeration || value instanceof BaseStream;
    }

    /** A converter's body keeps the value that it will write in a field. */
    static boolean areHeldBy(Object body) {
        return Stream.of(body.getClass().getDeclaredFields())
                .map(field -> Fields.get(body, field.getName()))
                .anyMatch(value -> isOne(value)
                        || (value instanceof Map<?, ?> map
                                && map.values().stream().anyMatch(Iterators::isOne)));
    }
}
