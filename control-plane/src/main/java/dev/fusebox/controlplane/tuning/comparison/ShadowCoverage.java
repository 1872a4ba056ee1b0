package dev.fusebox.controlplane.tuning.comparison;

import dev.fusebox.DecisionScope;
import dev.fusebox.Policy;
import dev.fusebox.internal.policy.PolicyFields;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** How much of a draft a shadow tests. It runs the draft's breaker in each instance alone, and nothing else. */
record ShadowCoverage(Policy live, Policy draft) {
    private static final String BREAKER = PolicyFields.BREAKER.name();
    private static final String SCOPE = "scope";

    /** What the draft changes in vain. */
    List<String> untested() {
        return Stream.concat(
                        changedSections().stream(),
                        isFleet(live) == isFleet(draft) ? Stream.empty() : Stream.of(BREAKER + "." + SCOPE))
                .toList();
    }

    /** Figures that say nothing of the change would pass for proof that it is harmless, so they are left out. */
    String summary(String figures) {
        List<String> sentences = new ArrayList<>();
        sentences.add(
                breakerOfOneInstance(live).equals(breakerOfOneInstance(draft))
                        ? "This shadow tests nothing: in one instance, the draft's breaker is the same as the live one."
                        : figures);
        List<String> sections = changedSections();
        if (!sections.isEmpty()) {
            sentences.add("A shadow runs only the breaker, so it cannot judge the change to the "
                    + String.join(" and the ", sections) + ". A canary can.");
        }
        if (sections.contains(PolicyFields.RATE_LIMIT.name())
                && draft.rateLimit()
                        .filter(limit -> limit.enabled() && !limit.observeOnly())
                        .isPresent()) {
            sentences.add("A rate limit can also be tried with observeOnly.");
        }
        if (isFleet(live) || isFleet(draft)) {
            sentences.add(
                    "A shadow judges each instance's calls alone, so it cannot show what scope: fleet does. A replay can.");
        }
        return String.join(" ", sentences);
    }

    private List<String> changedSections() {
        Map<String, Object> before = live.toMap();
        Map<String, Object> after = draft.toMap();
        return PolicyFields.SECTIONS.stream()
                .map(section -> section.name())
                .filter(name -> !name.equals(BREAKER) && !Objects.equals(before.get(name), after.get(name)))
                .toList();
    }

    private static boolean isFleet(Policy policy) {
        return policy.breaker()
                .filter(breaker -> breaker.enabled() && breaker.scope() == DecisionScope.FLEET)
                .isPresent();
    }

    private static Optional<Map<?, ?>> breakerOfOneInstance(Policy policy) {
        if (!(policy.toMap().get(BREAKER) instanceof Map<?, ?> written)) {
            return Optional.empty();
        }
        Map<?, ?> fields = new HashMap<>(written);
        fields.remove(SCOPE);
        return Optional.of(fields);
    }
}
