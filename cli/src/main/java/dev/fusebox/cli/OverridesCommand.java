package dev.fusebox.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
        name = "overrides",
        description = "List the overrides, and whether each is in force or outranked.",
        footer = {"%nExample:", "  fusebox overrides"})
final class OverridesCommand extends RemoteAction {
    static final Table TABLE = new Table()
            .column("ID", "/id")
            .column("ACTION", Formats::action)
            .column("ON", Formats::scope)
            .column("STANDING", "/standing/state")
            .column("UNTIL", OverridesCommand::end)
            .column("BY", "/author")
            .column("REASON", "/reason");

    static String end(JsonNode override) {
        return override.has("expiresAt") ? Formats.time(override.path("expiresAt")) : "it is released";
    }

    /** Says what keeps an override from having its whole effect, if anything does. */
    static void sayIfOutranked(JsonNode override, Action command) {
        JsonNode standing = override.path("standing");
        if (standing.has("detail")) {
            command.say("The " + Formats.action(override) + " of " + Formats.scope(override) + " is "
                    + standing.path("state").asText().replace('-', ' ') + ". "
                    + standing.path("detail").asText());
        }
    }

    @Override
    Exit run() throws InterruptedException {
        List<JsonNode> overrides = api().list(new Route("overrides"));
        list(overrides, TABLE, "Nothing is overridden.");
        overrides.forEach(override -> sayIfOutranked(override, this));
        return Exit.OK;
    }
}
