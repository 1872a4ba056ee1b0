package dev.fusebox.spi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.Policy;
import dev.fusebox.RetryPolicy;
import dev.fusebox.TimeoutPolicy;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PolicyPropertiesTest {
    @Test
    void textBecomesWhatEachFieldTakesHoweverItsNameIsSpelt() {
        Map<String, String> properties = new TreeMap<>(Map.of(
                "pay.endpoint", "007",
                "pay.breaker.failure-rate-percent", " 12.5",
                "pay.breaker.OBSERVE_ONLY", "TRUE",
                "pay.breaker.recordExceptions[0]", "a.B",
                "pay.breaker.recordExceptions[1]", "c.D",
                "pay.retry.statuses", "503, 504",
                "pay.retry.budget-minimum", "unlimited",
                "pay.timeout", ""));

        assertThat(PolicyProperties.read("defaults", properties))
                .containsExactly(Policy.builder("pay", "007")
                        .timeout(TimeoutPolicy.builder().build())
                        .breaker(BreakerPolicy.builder()
                                .failureRatePercent(12.5)
                                .observeOnly(true)
                                .recordExceptions("a.B", "c.D")
                                .build())
                        .retry(RetryPolicy.builder()
                                .statuses(503, 504)
                                .budgetMinimum(Integer.MAX_VALUE)
                                .build())
                        .build());
    }

    @ParameterizedTest
    @CsvSource({
        "pay.breaker.open-for, 30, defaults.pay.breaker.openFor must be a duration",
        "pay.breaker.window-cals, 30, did you mean windowCalls",
        "pay.braeker.probes, 1, did you mean breaker",
        "pay.breaker, on, defaults.pay.breaker must be an object",
        "pay.description, Payments, defaults.pay has no timeout",
        "pay, x, defaults.pay must be followed by a field"
    })
    void aMistakeIsNamed(String key, String value, String message) {
        assertThatThrownBy(() -> PolicyProperties.read("defaults", Map.of("pay.endpoint", "e", key, value)))
                .hasMessageContaining(message);
    }
}
