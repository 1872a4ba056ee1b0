package dev.fusebox.internal.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RetryAfterTest {
    private static final Instant NOW = Instant.parse("2026-11-06T08:49:30Z");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Fri, 06 Nov 2026 08:49:37 GMT    | 2026-11-06T08:49:37Z
            Fri, 06 Nov 2026 09:49:37 +0100  | 2026-11-06T08:49:37Z
            Friday, 06-Nov-26 08:49:37 GMT   | 2026-11-06T08:49:37Z
            Sunday, 06-Nov-94 08:49:37 GMT   | 1994-11-06T08:49:37Z
            Thursday, 06-Nov-70 08:49:37 GMT | 2070-11-06T08:49:37Z
            Fri Nov  6 08:49:37 2026         | 2026-11-06T08:49:37Z
            Fri Nov 06 08:49:37 2026         | 2026-11-06T08:49:37Z
            Mon Nov 16 08:49:37 2026         | 2026-11-16T08:49:37Z
            """)
    void everyFormOfDateIsRead(String header, Instant meant) {
        assertThat(RetryAfter.delay(header, NOW)).contains(Duration.between(NOW, meant));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "Friday", "Fri Nov", "Fri Nov  6 08:49:37", "Friday, 06-Nov-26 25:49:37 GMT"})
    void aBrokenDateIsNonsense(String header) {
        assertThat(RetryAfter.delay(header, NOW)).isEmpty();
    }
}
