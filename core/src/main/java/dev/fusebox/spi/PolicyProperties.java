package dev.fusebox.spi;

import dev.fusebox.Policy;
import dev.fusebox.internal.format.InvalidFieldException;
import dev.fusebox.internal.format.TypedText;
import dev.fusebox.internal.policy.PolicyFields;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads policies from a framework's configuration, where every value is text. */
public final class PolicyProperties {
    /** The policy's name, the path to a field, and perhaps a place in a list. */
    private static final Pattern KEY = Pattern.compile("([^.]+)\\.(.+?)(?:\\[\\d+])?");

    private PolicyProperties() {}

    /**
     * A key is a policy's name and a field, as in {@code payments.breaker.open-for}; in a field, case, dashes and underscores
     * do not count. A list is separated by commas, or has indexed keys. A section alone, with no value, takes its defaults.
     *
     * @param prefix what the user wrote before each key, for the messages
     * @throws IllegalArgumentException naming the key at fault
     */
    public static List<Policy> read(String prefix, Map<String, String> properties) {
        Map<String, Map<String, Object>> policies = new TreeMap<>();
        properties.forEach((key, text) -> {
            Matcher parts = KEY.matcher(key);
            if (!parts.matches()) {
                throw new IllegalArgumentException(
                        prefix + "." + key + " must be followed by a field, such as endpoint");
            }
            Map<String, Object> fields =
                    policies.computeIfAbsent(parts.group(1), name -> new LinkedHashMap<>(Map.of("name", name)));
            put(fields, PolicyFields.SHAPE.schema(), parts.group(2), text.strip());
        });
        List<Policy> read = new ArrayList<>();
        policies.forEach((name, fields) -> {
            try {
                read.add(Policy.fromMap(fields));
            } catch (InvalidFieldException e) {
                throw new IllegalArgumentException(prefix + "." + name + "." + e.getMessage(), e);
            }
            // Most likely its one section was written as {}, and lost on the way here.
            if (fields.values().stream().noneMatch(Map.class::isInstance)) {
                throw new IllegalArgumentException(
                        prefix + "." + name + " has no timeout, breaker, retry, rateLimit or bulkhead."
                                + " For a section with its defaults, write breaker.enabled: true");
            }
        });
        return read;
    }

    /** What does not fit is kept as it is, for the policy's own checks to name. */
    @SuppressWarnings(
            "unchecked") // A schema's properties are schemas, and a section is the map that is put there below.
    private static void put(Map<String, Object> fields, Map<String, Object> schema, String path, String text) {
        Map<String, Map<String, Object>> known =
                (Map<String, Map<String, Object>>) schema.getOrDefault("properties", Map.of());
        String[] steps = path.split("\\.", 2);
        String name = known.keySet().stream()
                .filter(steps[0].replaceAll("[-_]", "")::equalsIgnoreCase)
                .findFirst()
                .orElse(steps[0]);
        Map<String, Object> field = known.getOrDefault(name, Map.of());
        if (steps.length == 1 && !(field.containsKey("properties") && text.isEmpty())) {
            fields.merge(name, TypedText.read(field, text), PolicyProperties::join);
        } else if (fields.computeIfAbsent(name, section -> new LinkedHashMap<>()) instanceof Map<?, ?> section
                && steps.length == 2) {
            put((Map<String, Object>) section, field, steps[1], text);
        }
    }

    private static Object join(Object earlier, Object later) {
        return earlier instanceof List<?> first && later instanceof List<?> second
                ? Stream.concat(first.stream(), second.stream()).toList()
                : later;
    }
}
