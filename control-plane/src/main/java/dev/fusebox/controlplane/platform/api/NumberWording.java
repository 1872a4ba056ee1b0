package dev.fusebox.controlplane.platform.api;

import java.math.BigDecimal;
import java.math.MathContext;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.time.Duration;
import java.util.Locale;

/** Numbers in the sentences that the API gives. */
public final class NumberWording {
    private NumberWording() {}

    public static String number(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    public static String count(long number, String noun) {
        return number(number) + " " + noun + (number == 1 ? "" : "s");
    }

    /** To two significant digits. */
    public static String about(double number) {
        return new DecimalFormat("#,##0.######", DecimalFormatSymbols.getInstance(Locale.ROOT))
                .format(BigDecimal.valueOf(number).round(new MathContext(2)));
    }

    public static String percent(double share) {
        return about(100 * share) + "%";
    }

    public static String nanos(double nanos) {
        return nanos < 1e9 ? about(nanos / 1e6) + " ms" : about(nanos / 1e9) + " s";
    }

    public static String span(Duration span) {
        if (span.toMinutes() < 2) {
            return count(span.toSeconds(), "second");
        }
        return span.toHours() < 2
                ? count(Math.round(span.toSeconds() / 60.0), "minute")
                : count(Math.round(span.toMinutes() / 60.0), "hour");
    }
}
