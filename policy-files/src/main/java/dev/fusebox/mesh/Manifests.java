package dev.fusebox.mesh;

import dev.fusebox.internal.format.InvalidFieldException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes each resource as YAML as soon as it is made, since the text is much smaller than the data. */
final class Manifests {
    private static final int MAX_CHARACTERS = 32 << 20;

    private final YamlWriter yaml = new YamlWriter();
    private int count;

    /** A mapping of these keys and values, in this order, without the values that are null or empty. */
    static Map<String, Object> fields(@Nullable Object... keysAndValues) {
        Map<String, Object> fields = new LinkedHashMap<>();
        for (int index = 0; index < keysAndValues.length; index += 2) {
            Object value = keysAndValues[index + 1];
            if (value != null && !isEmpty(value)) {
                fields.put(String.valueOf(keysAndValues[index]), value);
            }
        }
        return fields;
    }

    static Map<String, Object> metadata(String identity, @Nullable String namespace, String dependency) {
        return fields(
                "name", KubernetesNames.resourceName(identity),
                "namespace", namespace,
                "labels", fields("app.kubernetes.io/managed-by", "fusebox"),
                "annotations", fields("fusebox.dev/dependency", dependency));
    }

    static InvalidFieldException tooLarge(String limit) {
        return new InvalidFieldException(
                "service", "must be given, or fewer dependencies, since this export would pass the limit of " + limit);
    }

    void add(String apiVersion, String kind, Map<String, Object> metadata, Map<String, Object> spec) {
        yaml.document(fields("apiVersion", apiVersion, "kind", kind, "metadata", metadata, "spec", spec));
        count++;
        if (yaml.text().length() > MAX_CHARACTERS) {
            throw tooLarge("32 MB");
        }
    }

    int count() {
        return count;
    }

    String text() {
        return yaml.text().toString();
    }

    private static boolean isEmpty(Object value) {
        return (value instanceof Map<?, ?> map && map.isEmpty()) || (value instanceof List<?> list && list.isEmpty());
    }
}
