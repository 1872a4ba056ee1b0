package dev.fusebox.files;

import dev.fusebox.Policy;
import dev.fusebox.internal.format.InvalidFieldException;
import dev.fusebox.internal.format.Texts;
import dev.fusebox.internal.format.TypedText;
import dev.fusebox.internal.policy.PolicyFields;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;

/** A document of a policy file is one policy, a list of them, or an object whose {@code items} are such a list. */
public final class PolicyFiles {
    private static final int MAX_FAULTS = 20;
    private static final Map<String, Object> SCHEMA = PolicyFields.SHAPE.schema();

    private final DistinctPolicies policies = new DistinctPolicies();
    private final List<Fault> faults = new ArrayList<>();
    private final Consumer<Policy> action;

    private PolicyFiles(Consumer<Policy> action) {
        this.action = action;
    }

    /** Throws a {@link FileException} with the first fault of each policy or unreadable file, up to 20. */
    public static List<Policy> read(List<SourceFile> files) {
        List<Policy> policies = new ArrayList<>();
        new PolicyFiles(policies::add).addAll(files);
        return List.copyOf(policies);
    }

    /**
     * As {@link #read}, but a layer may repeat the name of a policy in an earlier one, and so replace some of its fields. A name
     * that is repeated within one layer is a fault.
     */
    public static List<Policy> readMerged(List<List<SourceFile>> layers) {
        List<Policy> policies = new ArrayList<>();
        PolicyFiles reader = new PolicyFiles(policies::add);
        List<WrittenPolicy> written = new ArrayList<>();
        layers.forEach(layer -> reader.readLayer(layer, written));
        // A file that could not be read would make faults of what the others leave to it.
        reader.throwFaults();
        for (WrittenPolicy policy : WrittenPolicy.merge(written)) {
            if (policy.lacksBase()) {
                reader.faults.add(policy.faultOf(
                        PolicyFields.ENDPOINT.invalid("is required, since no earlier path has a policy of this name")));
            } else {
                reader.add(policy);
            }
        }
        reader.throwFaults();
        return List.copyOf(policies);
    }

    /** As {@link #read}, for a caller with little memory: it gives each policy as it comes, and throws only at the end. */
    public static void forEach(SourceFile file, Consumer<Policy> action) {
        new PolicyFiles(action).addAll(List.of(file));
    }

    /** One document each. */
    public static String write(List<Policy> policies) {
        DumperOptions options = new DumperOptions();
        options.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
        options.setExplicitStart(true);
        options.setSplitLines(false);
        options.setDereferenceAliases(true);
        options.setIndentWithIndicator(true);
        options.setIndicatorIndent(2);
        options.setNonPrintableStyle(DumperOptions.NonPrintableStyle.ESCAPE);
        return new Yaml(options).dumpAll(policies.stream().map(Policy::toMap).iterator());
    }

    private void addAll(List<SourceFile> files) {
        readAll(files, this::add);
        throwFaults();
    }

    private void readLayer(List<SourceFile> layer, List<WrittenPolicy> written) {
        Map<String, String> places = new HashMap<>();
        readAll(layer, policy -> {
            String name = policy.name();
            String firstPlace = name == null ? null : places.putIfAbsent(name, policy.place());
            if (name != null && firstPlace != null) {
                faults.add(policy.faultOf(DistinctPolicies.repeatedName(name, firstPlace)));
            }
            written.add(policy);
        });
    }

    private void readAll(List<SourceFile> files, Consumer<WrittenPolicy> next) {
        for (SourceFile file : files) {
            if (faults.size() < MAX_FAULTS) {
                read(file, next);
            }
        }
    }

    private void read(SourceFile file, Consumer<WrittenPolicy> next) {
        try {
            YamlReader.forEachDocument(file, document -> {
                for (Tree policy : itemsOf(file, document)) {
                    if (!(policy instanceof Tree.Mapping mapping)) {
                        throw file.fault(
                                policy.line(), "a policy must be a mapping of fields, such as name and endpoint");
                    }
                    next.accept(new WrittenPolicy(file, mapping, null));
                }
            });
        } catch (FileException e) {
            faults.addAll(e.faults());
        }
    }

    private void add(WrittenPolicy written) {
        if (faults.size() >= MAX_FAULTS) {
            return;
        }
        try {
            Policy policy = DistinctPolicies.read(fields(written.merged(), SCHEMA));
            policies.check(policy, written.place());
            action.accept(policy);
        } catch (InvalidFieldException e) {
            faults.add(written.faultOf(e));
        }
    }

    private void throwFaults() {
        if (!faults.isEmpty()) {
            throw new FileException(faults.subList(0, Math.min(faults.size(), MAX_FAULTS)));
        }
    }

    /** Keys that start with {@code x-} may stand beside the items, as a place for anchors. */
    private static List<Tree> itemsOf(SourceFile file, Tree document) {
        if (document instanceof Tree.Mapping mapping && mapping.entries().get("items") instanceof Tree.Sequence items) {
            mapping.entries().forEach((key, value) -> {
                if (key.equals("nextCursor")) {
                    throw file.fault(
                            value.line(), "nextCursor shows that this is only part of a list; use fusebox export");
                }
                if (!key.equals("items") && !key.startsWith("x-")) {
                    throw file.fault(
                            value.line(),
                            Texts.quote(key) + " cannot stand beside items; only keys that start with x- can");
                }
            });
            return items.items();
        }
        return document instanceof Tree.Sequence list ? list.items() : List.of(document);
    }

    private static Map<String, Object> fields(Tree.Mapping mapping, Map<?, ?> schema) {
        Map<String, Object> fields = new LinkedHashMap<>();
        mapping.entries().forEach((name, value) -> {
            Map<?, ?> field = child(child(schema, "properties"), name);
            // Either could be a template's gap or a block that was commented out, and both readings change what runs.
            if (value.isNull() && field.containsKey("properties")) {
                throw new InvalidFieldException(name, "is empty; write {} for its defaults, or remove it");
            }
            if (value.isNull() && name.equals(PolicyFields.SERVICE.name())) {
                throw new InvalidFieldException(name, "is empty; name one, or remove it for every service");
            }
            fields.put(name, plain(value, field));
        });
        return fields;
    }

    private static @Nullable Object plain(Tree tree, Map<?, ?> schema) {
        if (tree instanceof Tree.Mapping mapping) {
            return fields(mapping, schema);
        }
        if (tree instanceof Tree.Sequence list) {
            return list.items().stream()
                    .map(item -> plain(item, child(schema, "items")))
                    .toList();
        }
        String text = ((Tree.Scalar) tree).text();
        return text == null ? null : TypedText.read(schema, text);
    }

    private static Map<?, ?> child(Map<?, ?> schema, String name) {
        return schema.get(name) instanceof Map<?, ?> child ? child : Map.of();
    }
}
