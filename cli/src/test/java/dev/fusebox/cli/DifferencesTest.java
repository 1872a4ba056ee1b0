package dev.fusebox.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class DifferencesTest {
    private static final Map<String, Object> SAVED = Map.of("breaker", Map.of("counts", "attempts"));

    @Test
    void aFieldThatIsRemovedShowsTheDefaultThatItTakes() {
        assertThat(Differences.between(SAVED, Map.of("breaker", Map.of())))
                .containsExactly("breaker.counts: attempts -> (not set; the default is calls)");
    }

    @Test
    void aNewRateLimitAndARemovedScopeAreShownByField() {
        assertThat(Differences.between(
                        Map.of("breaker", Map.of("scope", "fleet")),
                        Map.of("breaker", Map.of(), "rateLimit", Map.of("calls", 100))))
                .containsExactlyInAnyOrder(
                        "rateLimit.calls: (not set) -> 100",
                        "breaker.scope: fleet -> (not set; the default is instance)");
    }

    @Test
    void aFieldThatGoesWithItsSectionTakesNoDefault() {
        assertThat(Differences.between(SAVED, Map.of("retry", Map.of())))
                .containsExactly("retry: (not set) -> {}", "breaker.counts: attempts -> (not set)");
    }
}
