package dev.fusebox.cli;

import dev.fusebox.cli.reply.Circuit;
import dev.fusebox.cli.reply.FleetSummary;
import dev.fusebox.cli.reply.OverrideOrder;
import dev.fusebox.cli.reply.Overview;
import dev.fusebox.cli.reply.Progress;
import dev.fusebox.cli.reply.TargetProblem;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

@Command(
        name = "status",
        description = "Show what is broken, what is overridden, and how the instances stand.",
        footer = {"%nExamples:", "  fusebox status", "  fusebox status --output json"})
final class StatusCommand extends RemoteAction {
    @Override
    Exit run() throws InterruptedException {
        Reply<Overview> overview = api().get(new Route("overview"), Overview.class);
        Reply<FleetSummary> fleet = api().get(new Route("fleet"), FleetSummary.class);
        List<Reply<OverrideOrder>> overrides = api().list(new Route("overrides"), OverrideOrder.class);
        Reply<Progress> restore = api().get(new Route("divergence").at("progress"), Progress.class);
        List<Reply<TargetProblem>> unreached = api().list(new Route("notification-problems"), TargetProblem.class);
        show(
                new TreeMap<>(Map.of(
                        "overview", overview,
                        "fleet", fleet,
                        "overrides", overrides,
                        "restore", restore,
                        "notificationProblems", unreached)),
                () -> {
                    printTotals(overview.value(), fleet.value());
                    printNotices(fleet.value(), restore.value(), Reply.values(unreached));
                    printTables(overview.value(), Reply.values(overrides));
                });
        return Exit.OK;
    }

    private void printTotals(Overview overview, FleetSummary fleet) {
        line("Instances", Formats.counts(fleet.instances()));
        line(
                "Circuits",
                Formats.counts(overview.circuits())
                        + (overview.failing() > 0 ? " (" + overview.failing() + " of the closed are failing)" : ""));
        line(
                "Calls",
                Stream.of(
                                Formats.number(overview.callsPerSecond(), " a second"),
                                Formats.number(overview.failedPercent(), "% failing"),
                                Formats.number(overview.rejectedPercent(), "% rejected"))
                        .filter(figure -> !figure.isEmpty())
                        .collect(Collectors.joining(", ")));
    }

    private void printNotices(FleetSummary fleet, Progress restore, List<TargetProblem> unreached) {
        if (fleet.instances().getOrDefault("diverged", 0) > 0) {
            line(
                    "Diverged",
                    "they hold policies that this database never issued, and take no edit until an admin decides on the"
                            + " dashboard's Restore page");
        }
        if (restore.diverged() && !restore.uncompared().isEmpty()) {
            line("Awaited", String.join(", ", restore.uncompared()) + ": not yet compared with the restored database");
        }
        if (!restore.late().isEmpty()) {
            line(
                    "Late",
                    String.join(", ", restore.late()) + ": lost changes that the dashboard's Restore page can apply");
        }
        unreached.forEach(target -> line("Messages", "not reaching " + target.target() + ". " + target.problem()));
        fleet.silentServices()
                .forEach(silent -> line("Silent", silent.service() + ", since " + Formats.time(silent.lastContact())));
        if (fleet.lockedOut() > 0) {
            line(
                    "Cut off",
                    count(fleet.lockedOut(), "instance", "instances")
                            + ", for a token that was revoked or has expired");
        }
        if (fleet.refusedTokens() > 0) {
            line(
                    "Refused",
                    count(fleet.refusedTokens(), "connection", "connections")
                            + " lately, for a token that is not valid");
        }
    }

    private void printTables(Overview overview, List<OverrideOrder> overrides) {
        List<Circuit> troubled = overview.incidents().stream()
                .flatMap(incident -> incident.circuits().stream())
                .toList();
        if (!troubled.isEmpty()) {
            out().println("\nThe worst circuits of " + count(overview.incidentCount(), "dependency", "dependencies")
                    + " in trouble:");
            CircuitsCommand.TABLE.print(troubled, out());
            troubled.stream()
                    .flatMap(circuit -> Stream.ofNullable(circuit.runbook()))
                    .distinct()
                    .forEach(runbook -> line("Runbook", runbook));
        }
        if (!overrides.isEmpty()) {
            out().println("\nOverrides:");
            OverridesCommand.TABLE.print(overrides, out());
        }
    }

    private void line(String label, String text) {
        out().printf("%-11s%s%n", label + ":", text.isEmpty() ? "none" : Table.printable(text));
    }
}
