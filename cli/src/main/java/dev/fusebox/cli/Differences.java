package dev.fusebox.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fusebox.internal.policy.PolicyFields;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How two versions of a policy differ, field by field. */
final class Differences {
    private static final String NOT_SET = "(not set)";
    private static final JsonNode SCHEMA = Output.JSON.valueToTree(PolicyFields.SHAPE.schema());

    private Differences() {}

    /** Null stands for no policy. */
    static List<String> between(@Nullable Map<String, Object> before, @Nullable Map<String, Object> after) {
        Map<String, String> old = fields(before);
        Map<String, String> fresh = fields(after);
        Set<String> all = new LinkedHashSet<>(fresh.keySet());
        all.addAll(old.keySet());
        all.remove("name");
        List<String> lines = new ArrayList<>();
        for (String field : all) {
            if (before == null || after == null) {
                lines.add(field + ": " + fresh.getOrDefault(field, old.get(field)));
            } else if (!Objects.equals(old.get(field), fresh.get(field))
                    && !(before.get(field) instanceof Map<?, ?> && after.get(field) instanceof Map<?, ?>)) {
                lines.add(field + ": " + old.getOrDefault(field, NOT_SET) + " -> "
                        + (fresh.containsKey(field) ? fresh.get(field) : unset(field, after)));
            }
        }
        return lines;
    }

    /** A field that is removed from a section which stays takes its default. */
    private static String unset(String field, Map<String, Object> policy) {
        JsonNode byDefault = SCHEMA.at("/properties/" + field.replace(".", "/properties/") + "/default");
        boolean sectionStays = policy.containsKey(field.split("\\.", 2)[0]);
        return sectionStays && !byDefault.isMissingNode()
                ? "(not set; the default is " + (byDefault.isValueNode() ? byDefault.asText() : byDefault) + ")"
                : NOT_SET;
    }

    private static Map<String, String> fields(@Nullable Map<String, Object> policy) {
        Map<String, String> fields = new LinkedHashMap<>();
        Objects.requireNonNullElse(policy, Map.<String, Object>of()).forEach((name, value) -> {
            if (value instanceof Map<?, ?> section && !section.isEmpty()) {
                section.forEach((field, inner) -> fields.put(name + "." + field, text(inner)));
            } else {
                fields.put(name, text(value));
            }
        });
        return fields;
    }

    private static String text(Object value) {
        return value instanceof List<?> ? Output.JSON.valueToTree(value).toString() : value.toString();
    }
}
