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
    void aFieldThatGoesWithItsSectionTakesNoDefault() {
        assertThat(Differences.between(SAVED, Map.of("retry", Map.of())))
                .containsExactly("retry: (not set) -> {}", "breaker.counts: attempts -> (not set)");
    }
}
