package dev.fusebox.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.stream.Collectors;

/** Values of the API as people read them. What is absent gives empty text. */
final class Formats {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ssXXX", Locale.ROOT);

    private Formats() {}

    static String time(JsonNode time) {
        return time.isTextual() ? TIME.format(Instant.parse(time.asText()).atZone(ZoneId.systemDefault())) : "";
    }

    static String number(JsonNode number, String unit) {
        return number.isNumber()
                ? String.format(Locale.ROOT, "%.1f", number.asDouble()).replaceFirst("\\.0$", "") + unit
                : "";
    }

    /** Such as "3 closed, 1 half-open", from counts under names such as halfOpen. */
    static String counts(JsonNode counts) {
        return counts.propertyStream()
                .filter(count -> count.getValue().asInt() > 0)
                .map(count -> count.getValue().asInt() + " "
                        + count.getKey().replaceAll("([A-Z])", "-$1").toLowerCase(Locale.ROOT))
                .collect(Collectors.joining(", "));
    }

    /** Of a policy, an override or an event. */
    static String scope(JsonNode scoped) {
        return scoped.path("endpoint").asText()
                + (scoped.has("service") ? " in " + scoped.path("service").asText() : "")
                + (scoped.has("instance") ? " on " + scoped.path("instance").asText() : "");
    }

    static String action(JsonNode override) {
        return (override.path("action").asText() + " " + number(override.path("percent"), "%")).strip();
    }

    static String joined(JsonNode list) {
        return list.valueStream().map(JsonNode::asText).collect(Collectors.joining(", "));
    }
}
