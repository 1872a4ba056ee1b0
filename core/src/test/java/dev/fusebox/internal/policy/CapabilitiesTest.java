package dev.fusebox.internal.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fusebox.Policy;
import dev.fusebox.internal.format.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class CapabilitiesTest {
    private static final Map<String, Object> NEWER = Map.of(
            "name",
            "a",
            "endpoint",
            "a",
            "breaker",
            Map.of("openFor", "1s", "mood", "calm"),
            "retry",
            Map.of("backoff", "fibonacci", "maxAttempts", 2),
            "bulkhead",
            Map.of("maxConcurrent", "auto"),
            "quota",
            Map.of("calls", 5));

    @Test
    void anAgentThatDeclaresNothingLosesOnlyWhatIsNew() {
        List<String> leftOut = Capabilities.toLeaveOut(NEWER, Set.copyOf(Capabilities.neededBy(NEWER)));
        Map<String, Object> reduced = Capabilities.without(NEWER, leftOut);

        assertThat(leftOut).containsExactlyInAnyOrder("breaker.mood", "retry.backoff=fibonacci", "quota");
        assertThat(reduced)
                .containsEntry("breaker", Map.of("openFor", "1s"))
                .containsEntry("retry", Map.of("maxAttempts", 2))
                .doesNotContainKey("quota");
        assertThat(Capabilities.copying(leftOut, NEWER, reduced)).isEqualTo(NEWER);
    }

    @Test
    void aSavedPolicyOpensWithoutWhatThisReleaseWouldRefuse() {
        KnownParts known = KnownParts.of(NEWER);

        assertThat(known.policy().toMap())
                .isEqualTo(Map.of(
                        "name",
                        "a",
                        "endpoint",
                        "a",
                        "breaker",
                        Map.of("openFor", "1s"),
                        "retry",
                        Map.of("maxAttempts", 2)));
        assertThat(known.unknown()).contains("quota", "breaker.mood", "retry.backoff", "bulkhead");
    }

    @Test
    void aPolicyNeverLosesWhatSaysWhereItApplies() {
        assertThatThrownBy(() -> KnownParts.of(Map.of("name", "a", "endpoint", "a", "service", List.of("b"))))
                .hasMessageStartingWith("service");
    }

    @Test
    void aResolvedPolicyHasEverySectionOfTheTable() {
        Map<String, Object> fields = new HashMap<>(Map.of("name", "a", "endpoint", "a"));
        PolicyFields.SECTIONS.forEach(section -> fields.put(section.name(), Map.of()));
        fields.put("bulkhead", Map.of("maxConcurrent", 1));
        fields.put("rateLimit", Map.of("calls", 1));

        ResolvedPolicy resolved =
                new PolicySet("s", List.of(new VersionedPolicy(Policy.fromMap(fields), 1))).resolve("a");

        assertThat(resolved.sections().keySet())
                .containsExactlyElementsOf(
                        PolicyFields.SECTIONS.stream().map(Field::name).toList());
    }
}
