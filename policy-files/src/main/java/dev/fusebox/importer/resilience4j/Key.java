package dev.fusebox.importer.resilience4j;

import dev.fusebox.files.FileException;
import dev.fusebox.importer.settings.Setting;
import dev.fusebox.importer.settings.SourcedValue;
import dev.fusebox.importer.settings.SpringEnvironment;
import dev.fusebox.internal.format.Durations;
import dev.fusebox.internal.format.Texts;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.springframework.boot.convert.DurationStyle;
import org.springframework.util.NumberUtils;

/** A property of a block, with Resilience4j's default and its check. The reader throws for what would stop the application. */
record Key<T>(String name, T byDefault, Function<Setting, T> reader) {
    private static final Duration LONGEST = Duration.ofNanos(Long.MAX_VALUE);

    static Key<Integer> whole(String name, int byDefault, int least) {
        String expected = least == Integer.MIN_VALUE ? "a whole number" : "a whole number from " + least;
        return checked(name, byDefault, expected, setting -> convert(setting, Integer.class), value -> value >= least);
    }

    static Key<Double> number(String name, double byDefault, String expected, Predicate<Double> valid) {
        return checked(
                name,
                byDefault,
                expected,
                setting -> convert(setting, Double.class),
                value -> Double.isFinite(value) && valid.test(value));
    }

    static Key<Double> percent(String name, double byDefault) {
        return number(name, byDefault, "a number from 1 to 100", value -> value >= 1 && value <= 100);
    }

    /** A bare number is milliseconds. */
    static Key<Duration> duration(String name, Duration byDefault, Duration least) {
        return checked(
                name,
                byDefault,
                "a duration of at least " + Durations.format(least) + ", such as 500ms, 10s or PT0.5S",
                setting -> Collections.min(List.of(DurationStyle.detectAndParse(setting.text()), LONGEST)),
                value -> value.compareTo(least) >= 0);
    }

    static Key<Boolean> flag(String name, boolean byDefault) {
        return new Key<>(name, byDefault, setting -> switch (setting.text().toLowerCase(Locale.ROOT)) {
            case "true", "on", "yes", "1" -> true;
            case "false", "off", "no", "0" -> false;
            default -> throw refusal(setting, "true or false");
        });
    }

    /** The first constant is the default. */
    static Key<String> choice(String name, String... constants) {
        return new Key<>(
                name,
                constants[0],
                setting -> Stream.of(constants)
                        .filter(constant ->
                                SpringEnvironment.relaxed(constant).equals(SpringEnvironment.relaxed(setting.text())))
                        .findFirst()
                        .orElseThrow(() -> refusal(setting, "one of " + String.join(", ", constants))));
    }

    static Key<List<String>> classes(String name) {
        return new Key<>(name, List.of(), Setting::list);
    }

    static Key<String> text(String name) {
        return new Key<>(name, "", Setting::text);
    }

    SourcedValue<T> read(Setting setting) {
        return new SourcedValue<>(reader.apply(setting), setting);
    }

    /** An empty list replaces an inherited one. Any other empty value is not bound. */
    boolean binds(Setting setting) {
        return byDefault instanceof List<?> || !setting.text().isEmpty();
    }

    /** Spring converts a number, dropping any fraction that the type has no room for, but parses text strictly. */
    private static <T extends Number> T convert(Setting setting, Class<T> type) {
        return setting.number()
                .map(number -> NumberUtils.convertNumberToTargetClass(number, type))
                .orElseGet(() -> NumberUtils.parseNumber(setting.text(), type));
    }

    private static <T> Key<T> checked(
            String name, T byDefault, String expected, Function<Setting, T> parser, Predicate<T> valid) {
        return new Key<>(name, byDefault, setting -> {
            try {
                return Optional.of(setting)
                        .filter(given -> given.text().length() < Texts.MAX_NAME)
                        .map(parser)
                        .filter(valid)
                        .orElseThrow(() -> refusal(setting, expected));
            } catch (IllegalArgumentException | ArithmeticException e) {
                throw refusal(setting, expected);
            }
        });
    }

    private static FileException refusal(Setting setting, String expected) {
        return setting.invalid("must be " + expected + ", not " + Texts.quote(setting.text())
                + "; Resilience4j would not start either");
    }
}
