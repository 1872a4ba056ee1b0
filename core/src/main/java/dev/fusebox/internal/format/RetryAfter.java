package dev.fusebox.internal.format;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** The HTTP header: seconds to wait, here with a fraction too, or a date in any of the three forms of RFC 9110. */
public final class RetryAfter {
    private static final Pattern SECONDS = Pattern.compile("[0-9]+(\\.[0-9]+)?");

    private RetryAfter() {}

    /** Empty for nonsense, and negative for a date that has passed. A huge number gives the longest wait there is. */
    public static Optional<Duration> delay(String header, Instant now) {
        String value = header.strip();
        if (SECONDS.matcher(value).matches()) {
            return Optional.of(Duration.ofNanos(Math.round(Double.parseDouble(value) * 1e9)));
        }
        try {
            return Optional.of(Duration.between(now, dates(now).parse(value, Instant::from)));
        } catch (DateTimeParseException nonsense) {
            return Optional.empty();
        }
    }

    /** A year of two digits is at most 50 years ahead. */
    private static DateTimeFormatter dates(Instant now) {
        return new DateTimeFormatterBuilder()
                .parseCaseInsensitive()
                .appendOptional(DateTimeFormatter.RFC_1123_DATE_TIME)
                .optionalStart()
                .appendPattern("EEEE, dd-MMM-")
                .appendValueReduced(
                        ChronoField.YEAR, 2, 2, now.atOffset(ZoneOffset.UTC).getYear() - 49)
                .appendPattern(" HH:mm:ss 'GMT'")
                .optionalEnd()
                .appendPattern("[EEE MMM ppd HH:mm:ss uuuu]")
                .toFormatter(Locale.US)
                .withZone(ZoneOffset.UTC);
    }
}
