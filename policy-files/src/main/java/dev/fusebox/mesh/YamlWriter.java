package dev.fusebox.mesh;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;

/**
 * Lays out maps and lists that are not empty as block YAML. SnakeYAML only quotes: it takes seconds to lay out a large export,
 * and leaves {@code y} and {@code 0o17} bare, which Kubernetes reads as a flag and a number.
 */
final class YamlWriter {
    private static final Pattern SURELY_TEXT =
            Pattern.compile("(?i)(?!(y|n|yes|no|on|off|true|false|null)$)[a-z][\\w./,|-]*|(\\d+(h|ms|m|s))+");

    private final StringBuilder text = new StringBuilder();
    private final Map<String, String> scalars = new HashMap<>();
    private final Yaml quoting;

    YamlWriter() {
        DumperOptions options = new DumperOptions();
        options.setDefaultScalarStyle(DumperOptions.ScalarStyle.DOUBLE_QUOTED);
        options.setNonPrintableStyle(DumperOptions.NonPrintableStyle.ESCAPE);
        options.setSplitLines(false);
        quoting = new Yaml(options);
    }

    void document(Map<String, Object> fields) {
        text.append("---\n");
        mapping(fields, "", "");
    }

    CharSequence text() {
        return text;
    }

    /** The first line has a lead of its own, which in a list holds the dash. */
    private void mapping(Map<?, ?> fields, String firstLead, String indent) {
        String lead = firstLead;
        for (Map.Entry<?, ?> field : fields.entrySet()) {
            text.append(lead).append(scalar(field.getKey())).append(':');
            value(field.getValue(), indent);
            lead = indent;
        }
    }

    private void value(Object value, String outer) {
        if (value instanceof Map<?, ?> fields) {
            text.append('\n');
            String indent = outer + "  ";
            mapping(fields, indent, indent);
        } else if (value instanceof List<?> items) {
            text.append('\n');
            items.forEach(item -> item(item, outer + "  "));
        } else {
            text.append(' ').append(scalar(value)).append('\n');
        }
    }

    private void item(Object item, String indent) {
        if (item instanceof Map<?, ?> fields) {
            mapping(fields, indent + "- ", indent + "  ");
        } else {
            text.append(indent).append('-');
            value(item, indent);
        }
    }

    private String scalar(Object value) {
        return value instanceof String string
                ? scalars.computeIfAbsent(string, this::quotedIfNeeded)
                : value.toString();
    }

    private String quotedIfNeeded(String string) {
        return SURELY_TEXT.matcher(string).matches()
                ? string
                : quoting.dump(string).strip();
    }
}
