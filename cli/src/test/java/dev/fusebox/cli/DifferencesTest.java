package dev.fusebox.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DifferencesTest {
    private static final JsonNode SAVED = json(Map.of("breaker", Map.of("counts", "attempts")));

    @Test
    void aFieldThatIsRemovedShowsTheDefaultThatItTakes() {
        assertThat(Differences.between(SAVED, json(Map.of("breaker", Map.of()))))
                .containsExactly("breaker.counts: attempts -> (not set; the default is calls)");
    }

    @Test
    void aFieldThatGoesWithItsSectionTakesNoDefault() {
        assertThat(Differences.between(SAVED, json(Map.of("retry", Map.of()))))
                .containsExactly("retry: (not set) -> {}", "breaker.counts: attempts -> (not set)");
    }

    private static JsonNode json(Map<String, Object> policy) {
        return Output.JSON.valueToTree(policy);
    }
}
