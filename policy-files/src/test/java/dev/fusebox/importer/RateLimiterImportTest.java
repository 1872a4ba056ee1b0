package dev.fusebox.importer;

import static dev.fusebox.importer.Imports.field;
import static dev.fusebox.importer.Imports.policy;
import static dev.fusebox.importer.Imports.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.importer.settings.Finding;
import dev.fusebox.importer.settings.Outcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RateLimiterImportTest {
    private static final String LIMITER = "resilience4j.ratelimiter.instances.a.limitRefreshPeriod: 1s\n";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            limitForPeriod: 10, limitRefreshPeriod: 2s | 10 | 2s | rejected at once
            limitForPeriod: 10 | 20000 | 1ms | the period is 500 ns
            limitForPeriod: 2000000000, limitRefreshPeriod: 1ns | 2147483647 | 1ms | for each instance
            limitForPeriod: 1000, limitRefreshPeriod: 1d | 41 | 1h | The quota still holds
            limitForPeriod: 5, limitRefreshPeriod: 1d | 1 | 1h | lets more through
            """)
    void theRateIsKeptAsNearlyAsAPolicyCan(String keys, String calls, String per, String note) {
        Imported imported = yaml("resilience4j.ratelimiter.instances.a: {" + keys + "}");

        assertThat(field(imported, "a", "rateLimit.calls")).isEqualTo(calls);
        assertThat(field(imported, "a", "rateLimit.per")).isEqualTo(per);
        assertThat(field(imported, "a", "rateLimit.maxWait")).isEqualTo("5s");
        assertThat(imported.notes()).anyMatch(said -> said.contains(note));
    }

    @Test
    void anInstanceWithNoRateLimiterMasksOnlyADefaultThatWasImportedWithIt() {
        String retry = "resilience4j.retry.instances.a.maxAttempts: 2\n";

        assertThat(policy(yaml(retry), "a").rateLimit()).isEmpty();
        assertThat(field(
                        yaml(retry + "resilience4j.ratelimiter.configs.default.limitRefreshPeriod: 1s"),
                        "a",
                        "rateLimit.enabled"))
                .isEqualTo("false");
    }

    @ParameterizedTest
    @CsvSource({"java.io.IOException, true", "io.github.resilience4j.ratelimiter.RequestNotPermitted, false"})
    void theReportSaysIfItsRejectionsCountedAgainstTheBreaker(String ignored, boolean counted) {
        Imported imported = yaml(LIMITER + "resilience4j.circuitbreaker.instances.a.ignoreExceptions: " + ignored);

        assertThat(imported.notes().stream().anyMatch(said -> said.contains("rate limiter counted as a failure")))
                .isEqualTo(counted);
    }

    @Test
    void theReportSaysThatALimiterOutsideTheRetryNowCountsAttempts() {
        Imported imported = yaml(LIMITER + """
                resilience4j.ratelimiter.rateLimiterAspectOrder: 1
                resilience4j.retry.instances.a.maxAttempts: 2
                """);

        assertThat(imported.notes()).anyMatch(said -> said.contains("each attempt takes a turn"));
        assertThat(imported.findings())
                .filteredOn(finding -> finding.key().endsWith("AspectOrder"))
                .extracting(Finding::outcome)
                .containsExactly(Outcome.APPROXIMATED);
    }
}
