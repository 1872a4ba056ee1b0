package dev.fusebox.files;

import dev.fusebox.internal.format.InvalidFieldException;
import dev.fusebox.internal.policy.PolicyFields;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A policy as a file has it, before it is checked.
 *
 * @param earlier the policy of the same name in an earlier file, whose fields these replace
 */
record WrittenPolicy(
        SourceFile file, Tree.Mapping fields, @Nullable WrittenPolicy earlier) {

    /** Joins those of one name. */
    static List<WrittenPolicy> merge(List<WrittenPolicy> policies) {
        List<WrittenPolicy> merged = new ArrayList<>();
        Map<String, Integer> places = new HashMap<>();
        for (WrittenPolicy policy : policies) {
            String name = policy.name();
            Integer place = name == null ? null : places.putIfAbsent(name, merged.size());
            if (place == null) {
                merged.add(policy);
            } else {
                merged.set(place, new WrittenPolicy(policy.file, policy.fields, merged.get(place)));
            }
        }
        return merged;
    }

    @Nullable
    String name() {
        return fields.entries().get(PolicyFields.NAME.name()) instanceof Tree.Scalar scalar ? scalar.text() : null;
    }

    /** Sections are merged field by field. Any other value, a list too, is replaced whole. */
    Tree.Mapping merged() {
        return earlier == null ? fields : overlay(earlier.merged(), fields);
    }

    /** Whether it looks like changes to a policy, but there is none of its name to change. */
    boolean lacksBase() {
        return earlier == null
                && fields.entries().containsKey(PolicyFields.NAME.name())
                && !fields.entries().containsKey(PolicyFields.ENDPOINT.name());
    }

    String place() {
        return file.name() + ":" + fields.line();
    }

    /** It points at the file that set the field, or else at the last. */
    Fault faultOf(InvalidFieldException refusal) {
        String path = refusal.field();
        WrittenPolicy source = this;
        while (source != null && !has(source.fields, path)) {
            source = source.earlier;
        }
        WrittenPolicy blamed = source == null ? this : source;
        return new Fault(blamed.file.name(), lineOf(blamed.fields, path), path, refusal.getMessage());
    }

    private static Tree.Mapping overlay(Tree.Mapping base, Tree.Mapping later) {
        Map<String, Tree> entries = new LinkedHashMap<>(base.entries());
        later.entries()
                .forEach((name, value) -> entries.merge(
                        name,
                        value,
                        (old, next) -> old instanceof Tree.Mapping section && next instanceof Tree.Mapping changes
                                ? overlay(section, changes)
                                : next));
        return new Tree.Mapping(later.line(), entries);
    }

    private static boolean has(Tree.Mapping mapping, String path) {
        String[] steps = path.split("\\.", 2);
        return mapping.entries().containsKey(path)
                || (mapping.entries().get(steps[0]) instanceof Tree.Mapping section && has(section, steps[1]));
    }

    /** For a field that is missing, that of what should hold it. */
    private static int lineOf(Tree tree, String path) {
        Map<String, Tree> entries = tree instanceof Tree.Mapping mapping ? mapping.entries() : Map.of();
        Tree whole = entries.get(path);
        if (whole != null) {
            return whole.line();
        }
        String[] steps = path.split("\\.", 2);
        Tree section = entries.get(steps[0]);
        return section == null ? tree.line() : lineOf(section, steps[1]);
    }
}
