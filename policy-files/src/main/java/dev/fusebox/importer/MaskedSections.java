package dev.fusebox.importer;

import dev.fusebox.Policy;
import dev.fusebox.importer.settings.Notes;
import dev.fusebox.internal.format.Field;
import dev.fusebox.internal.policy.PolicyFields;
import dev.fusebox.internal.policy.PolicySet;
import dev.fusebox.internal.policy.VersionedPolicy;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Names the sections of saved policies that would no longer reach an endpoint once an import is applied. */
public final class MaskedSections {
    private MaskedSections() {}

    /** The service is the import's: null for every service. */
    public static List<String> notes(List<Policy> imported, @Nullable String service, List<VersionedPolicy> saved) {
        Set<String> replaced = imported.stream().map(Policy::name).collect(Collectors.toSet());
        PolicySet current = new PolicySet(Objects.requireNonNullElse(service, ""), saved);
        Notes notes = new Notes();
        for (Policy policy : imported) {
            List<VersionedPolicy> matching = current.matching(policy.endpoint());
            for (Field<?> section : PolicyFields.SECTIONS) {
                matching.stream()
                        .map(VersionedPolicy::policy)
                        .filter(other -> has(policy, section) && has(other, section))
                        .findFirst()
                        .filter(other -> isOn(other, section) && !replaced.contains(other.name()))
                        .ifPresent(other -> notes.about(
                                policy.endpoint(),
                                "the " + section.name() + " of the saved policy " + other.name() + " applies now. "
                                        + (isOn(policy, section)
                                                ? "The imported one will take its place."
                                                : "The import will switch it off.")));
            }
        }
        return notes.list();
    }

    private static boolean has(Policy policy, Field<?> section) {
        return policy.toMap().containsKey(section.name());
    }

    private static boolean isOn(Policy policy, Field<?> section) {
        return PolicyFields.isOn(policy.toMap(), section.name());
    }
}
