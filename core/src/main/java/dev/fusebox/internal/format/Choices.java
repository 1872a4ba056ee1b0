package dev.fusebox.internal.format;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The value types that choose among a few words. */
public final class Choices {
    public static final ValueType<Boolean> FLAG = new SimpleType<>(Map.of("type", "boolean"), (field, written) -> {
        if (written instanceof Boolean flag) {
            return flag;
        }
        throw new InvalidFieldException(field, "must be true or false, not " + Texts.quote(written));
    });

    private Choices() {}

    /** One of an enum's constants, written as {@link #word} gives it. */
    public static <E extends Enum<E>> ValueType<E> of(Class<E> type) {
        E[] constants = type.getEnumConstants();
        List<String> words = words(type);
        return new SimpleType<>(Map.of("type", "string", "enum", words), (field, written) -> {
            int index = written instanceof String word ? words.indexOf(word) : -1;
            if (index < 0) {
                throw new InvalidFieldException(
                        field, "must be one of " + String.join(", ", words) + ", not " + Texts.quote(written));
            }
            return constants[index];
        });
    }

    public static List<String> words(Class<? extends Enum<?>> type) {
        return Arrays.stream(type.getEnumConstants()).map(Choices::word).toList();
    }

    /** FULL_JITTER as full-jitter. */
    public static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
