package dev.fusebox.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An event of the timeline as one line. */
final class EventLines {
    private static final List<Map.Entry<String, String>> DROP_CAUSES = List.of(
            Map.entry("offline", "while the agent had no link"),
            Map.entry("backlogged", "since they came faster than they were stored"),
            Map.entry("overAllowance", "as over the instance's allowance"));

    private EventLines() {}

    static String of(JsonNode event) {
        String type = event.path("type").asText();
        String details = Stream.of(
                        Formats.scope(event).strip(), type.equals("transition") ? transition(event) : change(event))
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(": "));
        return Table.printable(String.format("%s  %-18s  %s", Formats.time(event.path("time")), type, details))
                .stripTrailing();
    }

    private static String transition(JsonNode event) {
        JsonNode evidence = event.path("evidence");
        String counts = evidence.isObject()
                ? ", " + evidence.path("failures").asText() + " of "
                        + evidence.path("calls").asText() + " failed and "
                        + evidence.path("slowCalls").asText() + " slow"
                : "";
        return event.path("from").asText() + " to " + event.path("to").asText() + " ("
                + event.path("cause").asText() + counts + ")" + dropped(event.path("droppedBefore"));
    }

    private static String dropped(JsonNode counts) {
        return DROP_CAUSES.stream()
                .filter(cause -> counts.path(cause.getKey()).asLong() > 0)
                .map(cause -> "; " + counts.path(cause.getKey()).asText() + " before it dropped " + cause.getValue())
                .collect(Collectors.joining());
    }

    private static String change(JsonNode event) {
        return Stream.of(
                        event.has("policy")
                                ? event.path("policy").asText() + " v"
                                        + event.path("policyVersion").asText()
                                : "",
                        Formats.action(event),
                        event.path("token").asText(),
                        event.path("target").asText(),
                        event.has("author") ? "by " + event.path("author").asText() : "",
                        event.has("reason") ? "(" + event.path("reason").asText() + ")" : "")
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(" "));
    }
}
