package dev.fusebox.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Struct;
import com.google.protobuf.Value;
import dev.fusebox.BreakerPolicy;
import dev.fusebox.BreakerPolicy.Counts;
import dev.fusebox.Policy;
import dev.fusebox.internal.policy.VersionedPolicy;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Release 0.1.0 sends no default, reads a breaker without {@code counts} as attempts, and checks names less. */
class OlderPolicyMessagesTest {

    @Test
    void aBreakerThatArrivesWithoutCountsCountsAttempts() {
        Policy arrived = arriving("payments/*");

        assertThat(arrived.toMap()).containsEntry("breaker", Map.of("counts", "attempts"));
    }

    @Test
    void aBreakerThatLeavesCountsOutIsSentAsCallsAndComesBackAsItWasWritten() {
        VersionedPolicy policy = policy(BreakerPolicy.builder().build());

        var message = PolicyMessages.toMessage(policy);

        Struct breaker = message.getDefinition().getFieldsOrThrow("breaker").getStructValue();
        assertThat(breaker.getFieldsMap()).isEqualTo(Map.of("counts", text("calls")));
        assertThat(PolicyMessages.fromMessage(message)).isEqualTo(policy);
    }

    @ParameterizedTest
    @EnumSource
    void aBreakerThatStatesCountsComesBackAsItWasWritten(Counts counts) {
        VersionedPolicy policy = policy(BreakerPolicy.builder().counts(counts).build());

        assertThat(PolicyMessages.fromMessage(PolicyMessages.toMessage(policy))).isEqualTo(policy);
    }

    @Test
    void aBreakerThatIsSwitchedOffGainsNoField() {
        VersionedPolicy policy = policy(BreakerPolicy.disabled());

        assertThat(PolicyMessages.fromMessage(PolicyMessages.toMessage(policy))).isEqualTo(policy);
    }

    @Test
    void anEndpointThatIsRefusedAsNewInputStillArrives() {
        assertThat(arriving("*/charge").endpoint()).isEqualTo("*/charge");
    }

    private static Policy arriving(String endpoint) {
        Value emptyBreaker =
                Value.newBuilder().setStructValue(Struct.getDefaultInstance()).build();
        Struct.Builder definition = Struct.newBuilder()
                .putFields("name", text("p"))
                .putFields("endpoint", text(endpoint))
                .putFields("breaker", emptyBreaker);
        return PolicyMessages.fromMessage(dev.fusebox.protocol.v1.Policy.newBuilder()
                        .setDefinition(definition)
                        .build())
                .policy();
    }

    private static VersionedPolicy policy(BreakerPolicy breaker) {
        return new VersionedPolicy(Policy.builder("p", "e").breaker(breaker).build(), 1);
    }

    private static Value text(String text) {
        return Value.newBuilder().setStringValue(text).build();
    }
}
