package dev.fusebox.internal.format;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as people write them: {@code 250ms}, {@code 1.5s}, {@code 1h30m}. */
public final class Durations {
    /** What "unlimited" reads as. It fits in nanoseconds, so compare elapsed time with it and never add to it. */
    public static final Duration UNLIMITED = Duration.ofNanos(Long.MAX_VALUE);

    public static final Duration LONGEST = Duration.ofDays(365);

    private static final int MAX_CHARACTERS = 64;
    private static final Pattern PART = Pattern.compile(" *(\\d{1,18}(?:\\.\\d{1,9})?) *(ms|s|m|h|d) *");
    private static final List<Unit> UNITS = List.of(
            new Unit("d", Duration.ofDays(1)),
            new Unit("h", Duration.ofHours(1)),
            new Unit("m", Duration.ofMinutes(1)),
            new Unit("s", Duration.ofSeconds(1)),
            new Unit("ms", Duration.ofMillis(1)));

    public static final ValueType<Duration> POSITIVE = between(Duration.ofMillis(1), LONGEST);
    public static final ValueType<Duration> ZERO_OR_MORE = between(Duration.ZERO, LONGEST);
    public static final ValueType<Duration> POSITIVE_OR_UNLIMITED = Numbers.orUnlimited(POSITIVE, UNLIMITED);

    private record Unit(String suffix, Duration length) {}

    private Durations() {}

    public static ValueType<Duration> between(Duration min, Duration max) {
        ValueType<Duration> ofAnyLength =
                new SimpleType<>(Map.of("type", "string", "format", "fusebox-duration"), (field, written) -> {
                    BigDecimal nanos = parse(field, written);
                    if (nanos.compareTo(nanos(min)) < 0 || nanos.compareTo(nanos(max)) > 0) {
                        throw new InvalidFieldException(
                                field,
                                "must be from " + format(min) + " to " + format(max) + ", not " + Texts.quote(written));
                    }
                    return Duration.ofNanos(nanos.longValue());
                });
        return new ShortText<>(ofAnyLength, MAX_CHARACTERS);
    }

    /** Writes a duration in the largest unit that keeps it whole. */
    public static String format(Duration duration) {
        if (duration.compareTo(UNLIMITED) >= 0) {
            return Numbers.UNLIMITED;
        }
        if (duration.isZero()) {
            return "0s";
        }
        for (Unit unit : UNITS) {
            BigDecimal[] parts = nanos(duration).divideAndRemainder(nanos(unit.length()));
            if (parts[1].signum() == 0) {
                return parts[0].toBigInteger() + unit.suffix();
            }
        }
        return nanos(duration).movePointLeft(6).stripTrailingZeros().toPlainString() + "ms";
    }

    private static BigDecimal parse(String field, Object written) {
        String text = written.toString();
        Matcher part = PART.matcher(text);
        BigDecimal total = BigDecimal.ZERO;
        int end = 0;
        do {
            if (!(written instanceof String) || !part.region(end, text.length()).lookingAt()) {
                throw new InvalidFieldException(
                        field,
                        "must be a duration with a unit, such as 250ms, 30s, 5m or 1h, not " + Texts.quote(written));
            }
            total = total.add(new BigDecimal(part.group(1)).multiply(nanos(unit(part.group(2)))));
            end = part.end();
        } while (end < text.length());
        return total;
    }

    private static Duration unit(String suffix) {
        return UNITS.stream()
                .filter(unit -> unit.suffix().equals(suffix))
                .findFirst()
                .orElseThrow()
                .length();
    }

    private static BigDecimal nanos(Duration duration) {
        return BigDecimal.valueOf(duration.getSeconds()).movePointRight(9).add(BigDecimal.valueOf(duration.getNano()));
    }
}
