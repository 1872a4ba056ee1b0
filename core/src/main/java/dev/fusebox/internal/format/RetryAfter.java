package dev.fusebox.internal.format;

import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.regex.Pattern;

/** The HTTP header: seconds to wait, here with a fraction too, or the date from which to try again. */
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
            return Optional.of(Duration.between(now, DateTimeFormatter.RFC_1123_DATE_TIME.parse(value, Instant::from)));
        } catch (DateTimeParseException nonsense) {
            return Optional.empty();
        }
    }
}
