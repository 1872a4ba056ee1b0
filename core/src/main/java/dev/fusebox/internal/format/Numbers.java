package dev.fusebox.internal.format;

import java.util.List;
import java.util.Map;

/** The numeric value types. */
public final class Numbers {
    /** The word for "no limit", in numbers and durations alike. */
    public static final String UNLIMITED = "unlimited";

    /** A list of the HTTP statuses that count as failures. */
    public static final ValueType<List<Integer>> FAILURE_STATUSES =
            new SimpleType<>(Map.of("type", "array", "items", whole(408, 599).schema()), (field, written) -> {
                if (!(written instanceof List<?> items)) {
                    throw new InvalidFieldException(
                            field, "must be a list of HTTP statuses, not " + Texts.quote(written));
                }
                return items.stream()
                        .map(item -> failureStatus(field, String.valueOf(item)))
                        .distinct()
                        .toList();
            });

    private Numbers() {}

    public static ValueType<Integer> whole(int min, int max) {
        return new SimpleType<>(Map.of("type", "integer", "minimum", min, "maximum", max), (field, written) -> {
            if (!within(written, min, max) || ((Number) written).doubleValue() % 1 != 0) {
                throw outOfRange(field, "a whole number", min, max, written, "");
            }
            return ((Number) written).intValue();
        });
    }

    public static ValueType<Double> decimal(double min, double max) {
        return ranged("a number", min, max);
    }

    public static ValueType<Double> percent(double min, double max) {
        return ranged("a percentage", min, max);
    }

    /** Also takes "unlimited", which reads as the given value. */
    public static <T> ValueType<T> orUnlimited(ValueType<T> type, T unlimited) {
        return new OrUnlimited<>(type, unlimited);
    }

    private record OrUnlimited<T>(ValueType<T> type, T unlimited) implements ValueType<T> {
        @Override
        public T read(String field, Object written) {
            return written.equals(UNLIMITED) ? unlimited : type.read(field, written);
        }

        @Override
        public Map<String, Object> schema() {
            return Map.of("anyOf", List.of(type.schema(), Map.of("type", "string", "enum", List.of(UNLIMITED))));
        }

        @Override
        public ValueType<T> asSaved() {
            return new OrUnlimited<>(type.asSaved(), unlimited);
        }
    }

    /** 50.0 as 50, and 12.5 as it is. */
    public static Number plain(double number) {
        if (number % 1 == 0 && Math.abs(number) <= Integer.MAX_VALUE) {
            return (int) number;
        }
        return number;
    }

    /** The protocol carries every number with a fraction. */
    private static int failureStatus(String field, String written) {
        if (!written.matches("(408|429|5\\d\\d)(\\.0)?")) {
            throw new InvalidFieldException(
                    field, "may hold only 408, 429 and 500 to 599, not " + Texts.quote(written));
        }
        return (int) Double.parseDouble(written);
    }

    private static ValueType<Double> ranged(String noun, double min, double max) {
        Map<String, Object> schema = Map.of("type", "number", "minimum", plain(min), "maximum", plain(max));
        return new SimpleType<>(schema, (field, written) -> {
            if (!within(written, min, max)) {
                boolean fraction = noun.equals("a percentage") && within(written, 0.01, 1);
                throw outOfRange(field, noun, min, max, written, fraction ? "; write 50, not 0.5, for half" : "");
            }
            return ((Number) written).doubleValue();
        });
    }

    private static boolean within(Object written, double min, double max) {
        return written instanceof Number number && number.doubleValue() >= min && number.doubleValue() <= max;
    }

    private static InvalidFieldException outOfRange(
            String field, String noun, double min, double max, Object written, String hint) {
        return new InvalidFieldException(
                field,
                "must be " + noun + " from " + plain(min) + " to " + plain(max) + ", not " + Texts.quote(written)
                        + hint);
    }
}
