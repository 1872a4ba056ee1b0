package dev.fusebox.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class FormatsTest {
    @Test
    void theShareOverARateLimitSaysWhetherItWasRejected() {
        assertThat(Formats.rateLimited(25, 0, 200)).isEqualTo("12.5%");
        assertThat(Formats.rateLimited(0, 50, 200)).isEqualTo("25% (observing)");
        assertThat(Formats.rateLimited(0, 300, 200)).isEqualTo("100% (observing)");
        assertThat(Formats.rateLimited(0, 0, 200)).isEmpty();
    }

    @Test
    void aSectionIsMarkedIfTheFleetDecidesItOrItOnlyObserves() {
        assertThat(Formats.section("breaker", Map.of("scope", "instance", "observeOnly", false)))
                .isEqualTo("breaker");
        assertThat(Formats.section("rateLimit", Map.of("scope", "fleet", "observeOnly", true)))
                .isEqualTo("rateLimit (fleet, observing)");
    }
}
