package dev.fusebox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.fusebox.internal.format.InvalidFieldException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class PolicyTest {

    @Test
    void emptySectionsHaveTheDocumentedDefaults() {
        Policy policy = read(Map.of("breaker", Map.of(), "retry", Map.of(), "bulkhead", Map.of("maxConcurrent", 7)));

        BreakerPolicy breaker = policy.breaker().orElseThrow();
        assertThat(List.of(breaker.failureRatePercent(), breaker.slowRatePercent(), breaker.openForMultiplier()))
                .containsExactly(50.0, 100.0, 2.0);
        assertThat(List.of(breaker.windowCalls(), breaker.minimumCalls(), breaker.probes()))
                .containsExactly(20, 20, 1);
        assertThat(List.of(breaker.openFor(), breaker.openForMax())).containsOnly(Duration.ofSeconds(30));
        assertThat(breaker.windowIdle()).isEqualTo(Duration.ofHours(1));
        assertThat(breaker.counts()).isEqualTo(BreakerPolicy.Counts.CALLS);
        RetryPolicy retry = policy.retry().orElseThrow();
        assertThat(List.of(retry.maxAttempts(), retry.budgetMinimum())).containsExactly(3, 10);
        assertThat(retry.backoff()).isEqualTo(Backoff.FULL_JITTER);
        assertThat(List.of(retry.baseDelay(), retry.maxDelay()))
                .containsExactly(Duration.ofMillis(100), Duration.ofSeconds(30));
        assertThat(retry.budgetPercent()).isEqualTo(20);
        assertThat(policy.bulkhead().orElseThrow().maxQueue()).isEqualTo(7);
        assertThat(policy.timeout()).isEmpty();
    }

    @Test
    void theDefaultMinimumShrinksToASmallWindow() {
        assertThat(BreakerPolicy.builder().windowCalls(5).build().minimumCalls())
                .isEqualTo(5);
    }

    @ParameterizedTest
    @CsvSource({"250ms,250", "30s,30000", "1.5s,1500", "30 s,30000", "5m,300000", "1h30m,5400000", "2d,172800000"})
    void aDurationIsReadAsTypedAndKeptAsTyped(String typed, long millis) {
        Policy policy = read(Map.of("breaker", Map.of("openFor", typed)));

        assertThat(policy.breaker().orElseThrow().openFor()).isEqualTo(Duration.ofMillis(millis));
        assertThat(policy.toMap().get("breaker")).isEqualTo(Map.of("openFor", typed));
    }

    @Test
    void twoSpellingsOfTheSameValuesAreEqual() {
        assertThat(read(Map.of("breaker", Map.of("openFor", "60s", "failureRatePercent", 50.0))))
                .isEqualTo(read(Map.of("breaker", Map.of("openFor", "1m", "failureRatePercent", 50))))
                .isNotEqualTo(read(Map.of("breaker", Map.of("openFor", "61s", "failureRatePercent", 50))));
    }

    @Test
    void aBuilderMakesWhatTheSameFieldsInAFileMake() {
        Policy built = Policy.builder("p", "payments/*")
                .service("checkout")
                .timeout(TimeoutPolicy.builder()
                        .perAttempt(Duration.ofMillis(1500))
                        .build())
                .breaker(BreakerPolicy.builder()
                        .openForMax(Policy.UNLIMITED)
                        .ignoreExceptions("java.io.IOException")
                        .build())
                .retry(RetryPolicy.builder()
                        .backoff(Backoff.EQUAL_JITTER)
                        .budgetPercent(Double.POSITIVE_INFINITY)
                        .build())
                .bulkhead(BulkheadPolicy.disabled())
                .build();

        assertThat(built.toMap())
                .isEqualTo(Map.of(
                        "name", "p",
                        "endpoint", "payments/*",
                        "service", "checkout",
                        "timeout", Map.of("perAttempt", "1500ms"),
                        "breaker",
                                Map.of("openForMax", "unlimited", "ignoreExceptions", List.of("java.io.IOException")),
                        "retry", Map.of("backoff", "equal-jitter", "budgetPercent", "unlimited"),
                        "bulkhead", Map.of("enabled", false)));
        assertThat(Policy.fromMap(built.toMap())).isEqualTo(built);
    }

    @Test
    void aBuilderIsHeldToTheSameRules() {
        assertThatThrownBy(() ->
                        BreakerPolicy.builder().openFor(Duration.ofSeconds(-1)).build())
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageStartingWith("breaker.openFor ");
    }

    @Test
    void anEndpointMayBeAnyPrintableText() {
        assertThat(read(Map.of("endpoint", "payments/POST /charge <é>")).endpoint())
                .isEqualTo("payments/POST /charge <é>");
    }

    static Stream<Arguments> mistakes() {
        return Stream.of(
                arguments("breaker.openFor", 30, "with a unit"),
                arguments("breaker.openFor", "30", "with a unit"),
                arguments("breaker.openFor", "30 seconds", "with a unit"),
                arguments("breaker.openFor", "", "with a unit"),
                arguments("breaker.openFor", "0s", "from 1ms to 365d"),
                arguments("breaker.openFor", "999999999999999999d", "from 1ms to 365d"),
                arguments("breaker.openFor", "unlimited", "with a unit"),
                arguments("breaker.openForMax", "10s", "at least openFor, 30s"),
                arguments("breaker.failureRatePercent", 0.5, "write 50"),
                arguments("breaker.failureRatePercent", 101, "from 1 to 100"),
                arguments("breaker.failureRatePercent", Double.NaN, "from 1 to 100"),
                arguments("breaker.failureRatePercent", "50%", "\"50%\""),
                arguments("breaker.failureRatePrecent", 50, "did you mean failureRatePercent?"),
                arguments("breaker.colour", "red", "the fields here are"),
                arguments("breaker.windowCalls", 10_001, "to 10000"),
                arguments("breaker.windowCalls", 2.5, "whole number"),
                arguments("breaker.windowTime", "61m", "from 1s to 1h"),
                arguments("breaker.windowTime", "1500ms", "whole number of seconds"),
                arguments("breaker.minimumCalls", 21, "could never open"),
                arguments("breaker.slowRatePercent", 50, "needs slowAfter"),
                arguments("breaker.observeOnly", "yes", "true or false"),
                arguments("breaker.recordExceptions", "java.io.IOException", "a list"),
                arguments("breaker.recordExceptions", List.of("java.io.*"), "class names"),
                arguments("retry.maxAttempts", 101, "from 1 to 100"),
                arguments("retry.backoff", "linear", "full-jitter"),
                arguments("retry.jitterPercent", 10, "fixed or exponential"),
                arguments("retry.maxDelay", "50ms", "at least baseDelay"),
                arguments("retry.statuses", List.of(503, 404), "only 408, 429 and 500 to 599"),
                arguments("bulkhead.maxConcurrent", 0, "from 1"),
                arguments("braker", Map.of(), "did you mean breaker?"),
                arguments("breaker", true, "must be an object"),
                arguments("name", "-x", "start with a letter"),
                arguments("endpoint", "x".repeat(201), "at most 200"),
                arguments("endpoint", "a\u0000b", "printable"),
                arguments("endpoint", "payments/* ", "space"),
                arguments("service", "*", "leave it out"),
                arguments("runbook", "javascript:alert(1)", "http or https"));
    }

    @ParameterizedTest
    @MethodSource("mistakes")
    void aMistakeIsRefusedByTheNameOfItsField(String field, Object value, String hint) {
        String[] path = field.split("\\.", 2);

        assertRefused(Map.of(path[0], path.length == 1 ? value : Map.of(path[1], value)), field, hint);
    }

    @Test
    void fieldsThatAreMissingOrAtOddsAreRefused() {
        assertRefused(Map.of("bulkhead", Map.of()), "bulkhead.maxConcurrent", "required");
        assertRefused(
                Map.of("breaker", Map.of("windowCalls", 5, "windowTime", "5s")), "breaker.windowTime", "choose one");
        assertThatThrownBy(() -> Policy.fromMap(Map.of("name", "p"))).hasMessage("endpoint is required");
    }

    private static void assertRefused(Map<String, Object> fields, String field, String hint) {
        assertThatThrownBy(() -> read(fields))
                .isInstanceOfSatisfying(
                        InvalidFieldException.class, e -> assertThat(e.field()).isEqualTo(field))
                .hasMessageStartingWith(field + " ")
                .hasMessageContaining(hint);
    }

    private static Policy read(Map<String, Object> fields) {
        Map<String, Object> all = new HashMap<>(Map.of("name", "p", "endpoint", "e"));
        all.putAll(fields);
        return Policy.fromMap(all);
    }
}
