package dev.fusebox.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.Policy;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.internal.traffic.Traffic;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MessagesTest {

    @Test
    void aPolicyArrivesWholeButForWhatOnlyPeopleRead() {
        Policy.Builder policy = Policy.builder("p", "payments/POST /charge <é>")
                .breaker(BreakerPolicy.builder()
                        .failureRatePercent(12.5)
                        .probes(3)
                        .observeOnly(true)
                        .ignoreExceptions("a.B", "a.C")
                        .build());
        Policy bare = policy.build();

        VersionedPolicy arrived = PolicyMessages.fromMessage(PolicyMessages.toMessage(new VersionedPolicy(
                policy.description("Cards")
                        .owner("payments-team")
                        .runbook("https://example.com")
                        .build(),
                4)));

        assertThat(arrived).isEqualTo(new VersionedPolicy(bare, 4));
    }

    @Test
    void everyCounterArrivesInItsOwnPlace() {
        Map<Counter, Long> counts = new HashMap<>();
        Arrays.stream(Counter.values()).forEach(counter -> counts.put(counter, counts.size() + 1L));
        Traffic traffic = new Traffic(counts, Map.of(3, 4L), Map.of(5, 6L), Map.of("a.B", 7L), 8, true);

        assertThat(TrafficMessages.fromMessage(
                        TrafficMessages.toMessage(traffic).build()))
                .isEqualTo(traffic);
    }

    @ParameterizedTest
    @ValueSource(strings = {"plain-token", "with a space", "mot de passe très long"})
    void anyTokenSurvivesTheMetadata(String token) {
        assertThat(Wire.tokenIn(Wire.withToken(token))).contains(token);
    }
}
