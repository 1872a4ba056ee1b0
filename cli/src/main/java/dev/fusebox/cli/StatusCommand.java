package dev.fusebox.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import picocli.CommandLine.Command;

@Command(
        name = "status",
        description = "Show what is broken, what is overridden, and how the instances stand.",
        footer = {"%nExamples:", "  fusebox status", "  fusebox status --output json"})
final class StatusCommand extends RemoteAction {
    @Override
    Exit run() throws InterruptedException {
        JsonNode overview = api().get(new Route("overview"));
        JsonNode fleet = api().get(new Route("fleet"));
        List<JsonNode> overrides = api().list(new Route("overrides"));
        JsonNode restore = api().get(new Route("divergence").at("progress"));
        List<JsonNode> unreached = api().list(new Route("notification-problems"));
        show(
                new TreeMap<>(Map.of(
                        "overview", overview,
                        "fleet", fleet,
                        "overrides", overrides,
                        "restore", restore,
                        "notificationProblems", unreached)),
                () -> print(overview, fleet, overrides, restore, unreached));
        return Exit.OK;
    }

    private void print(
            JsonNode overview, JsonNode fleet, List<JsonNode> overrides, JsonNode restore, List<JsonNode> unreached) {
        line("Instances", Formats.counts(fleet.path("instances")));
        line(
                "Circuits",
                Formats.counts(overview.path("circuits"))
                        + (overview.path("failing").asInt() > 0
                                ? " (" + overview.path("failing").asInt() + " of the closed are failing)"
                                : ""));
        line(
                "Calls",
                Formats.number(overview.path("callsPerSecond"), " a second")
                        + (overview.has("failedPercent")
                                ? ", " + Formats.number(overview.path("failedPercent"), "% failing")
                                : "")
                        + (overview.has("rejectedPercent")
                                ? ", " + Formats.number(overview.path("rejectedPercent"), "% rejected")
                                : ""));
        if (fleet.at("/instances/diverged").asInt() > 0) {
            line(
                    "Diverged",
                    "they hold policies that this database never issued, and take no edit until an admin decides on the"
                            + " dashboard's Restore page");
        }
        if (restore.path("diverged").asBoolean() && !restore.path("uncompared").isEmpty()) {
            line("Awaited", names(restore.path("uncompared")) + ": not yet compared with the restored database");
        }
        if (!restore.path("late").isEmpty()) {
            line("Late", names(restore.path("late")) + ": lost changes that the dashboard's Restore page can apply");
        }
        unreached.forEach(target -> line(
                "Messages",
                "not reaching " + target.path("target").asText() + ". "
                        + target.path("problem").asText()));
        fleet.path("silentServices")
                .forEach(silent -> line(
                        "Silent",
                        silent.path("service").asText() + ", since " + Formats.time(silent.path("lastContact"))));
        if (fleet.path("lockedOut").asLong() > 0) {
            line(
                    "Cut off",
                    count(fleet.path("lockedOut").asLong(), "instance", "instances")
                            + ", for a token that was revoked or has expired");
        }
        if (fleet.path("refusedTokens").asLong() > 0) {
            line(
                    "Refused",
                    count(fleet.path("refusedTokens").asLong(), "connection", "connections")
                            + " lately, for a token that is not valid");
        }
        List<JsonNode> troubled = overview.path("incidents")
                .valueStream()
                .flatMap(incident -> incident.path("circuits").valueStream())
                .toList();
        if (!troubled.isEmpty()) {
            out().println("\nThe worst circuits of "
                    + count(overview.path("incidentCount").asInt(), "dependency", "dependencies") + " in trouble:");
            CircuitsCommand.TABLE.print(troubled, out());
        }
        if (!overrides.isEmpty()) {
            out().println("\nOverrides:");
            OverridesCommand.TABLE.print(overrides, out());
        }
    }

    private static String names(JsonNode list) {
        return String.join(", ", list.valueStream().map(JsonNode::asText).toList());
    }

    private void line(String label, String text) {
        out().printf("%-11s%s%n", label + ":", text.isEmpty() ? "none" : Table.printable(text));
    }
}
