package dev.fusebox.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fusebox.internal.policy.PolicyFields;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How two versions of a policy differ, field by field. */
final class Differences {
    private static final String NOT_SET = "(not set)";
    private static final JsonNode SCHEMA = Output.JSON.valueToTree(PolicyFields.SHAPE.schema());

    private Differences() {}

    /** Null stands for no policy. */
    static List<String> between(@Nullable Map<String, Object> before, @Nullable Map<String, Object> after) {
        return betweenTrees(Output.JSON.valueToTree(before), Output.JSON.valueToTree(after));
    }

    private static List<String> betweenTrees(JsonNode before, JsonNode after) {
        Map<String, String> old = fields(before);
        Map<String, String> fresh = fields(after);
        return Stream.concat(fresh.keySet().stream(), old.keySet().stream())
                .distinct()
                .filter(field -> !field.equals("name") && !Objects.equals(old.get(field), fresh.get(field)))
                .filter(field ->
                        !before.path(field).isObject() || !after.path(field).isObject())
                .map(field -> field + ": "
                        + (before.isObject() && after.isObject()
                                ? old.getOrDefault(field, NOT_SET) + " -> "
                                        + fresh.getOrDefault(field, unset(field, after))
                                : fresh.getOrDefault(field, old.get(field))))
                .toList();
    }

    /** A field that is removed from a section which stays takes its default. */
    private static String unset(String field, JsonNode policy) {
        JsonNode byDefault = SCHEMA.at("/properties/" + field.replace(".", "/properties/") + "/default");
        boolean sectionStays = policy.has(field.split("\\.", 2)[0]);
        return sectionStays && !byDefault.isMissingNode()
                ? "(not set; the default is " + text(byDefault) + ")"
                : NOT_SET;
    }

    private static Map<String, String> fields(JsonNode policy) {
        Map<String, String> fields = new LinkedHashMap<>();
        policy.forEachEntry((name, value) -> {
            if (value.isObject() && !value.isEmpty()) {
                value.forEachEntry((field, inner) -> fields.put(name + "." + field, text(inner)));
            } else {
                fields.put(name, text(value));
            }
        });
        return fields;
    }

    private static String text(JsonNode value) {
        return value.isValueNode() ? value.asText() : value.toString();
    }
}
