package dev.fusebox.mesh;

import dev.fusebox.Policy;
import dev.fusebox.importer.settings.Outcome;
import dev.fusebox.internal.format.Field;
import dev.fusebox.mesh.MeshExport.Finding;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What became of each field. The writers note what they use. Whatever else a policy holds is then left out, so a field that
 * they have never heard of is reported too.
 */
final class Report {
    private record Verdict(Outcome outcome, String reason) {}

    private static final Comparator<Finding> ORDER =
            Comparator.comparing(Finding::outcome).thenComparing(Finding::field).thenComparing(Finding::reason);

    private final Map<String, Map<Verdict, Set<String>>> policiesByField = new HashMap<>();
    private final Map<String, Map<String, SectionReport>> sectionsByPolicy = new HashMap<>();
    private final SortedSet<String> notes = new TreeSet<>();

    /** Says that the rule is exported, and so that its policies reach the mesh. */
    void reach(Rule rule) {
        rule.matches().forEach(match -> sectionsByPolicy.computeIfAbsent(match.name(), none -> new HashMap<>()));
    }

    boolean isReached(Policy policy) {
        return sectionsByPolicy.containsKey(policy.name());
    }

    /** For a section that a writer is about to export. Where no policy has it, there is nothing to note. */
    SectionReport on(Rule rule, Field<?> section) {
        Policy source = rule.sourceOf(section).orElse(null);
        if (source == null || !(source.toMap().get(section.name()) instanceof Map<?, ?> written)) {
            return new SectionReport(this, "", section.name(), Map.of());
        }
        return sectionsByPolicy
                .computeIfAbsent(source.name(), none -> new HashMap<>())
                .computeIfAbsent(section.name(), name -> new SectionReport(this, source.name(), name, written));
    }

    /** Null for a section that no writer looked at. */
    @Nullable
    SectionReport find(String policy, String section) {
        return sectionsByPolicy.getOrDefault(policy, Map.of()).get(section);
    }

    void add(String policy, String field, Outcome outcome, String reason) {
        policiesByField
                .computeIfAbsent(field, none -> new HashMap<>())
                .computeIfAbsent(new Verdict(outcome, reason), none -> new HashSet<>())
                .add(policy);
    }

    boolean has(String policy, String field) {
        return policiesByField.getOrDefault(field, Map.of()).values().stream()
                .anyMatch(policies -> policies.contains(policy));
    }

    void note(String note) {
        notes.add(note);
    }

    List<String> notes() {
        return List.copyOf(notes);
    }

    List<Finding> findings() {
        List<Finding> findings = new ArrayList<>();
        policiesByField.forEach((field, verdicts) -> verdicts.forEach((verdict, policies) -> findings.add(new Finding(
                field,
                verdict.outcome(),
                verdict.reason(),
                policies.stream().sorted().toList()))));
        findings.sort(ORDER);
        return findings;
    }
}
