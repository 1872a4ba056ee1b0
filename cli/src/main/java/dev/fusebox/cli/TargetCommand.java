package dev.fusebox.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fusebox.cli.reply.NewTarget;
import dev.fusebox.cli.reply.Target;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "target",
        description = "Add, list, test, confirm and remove the targets of notifications. It takes an admin.",
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {
            TargetCommand.Add.class,
            TargetCommand.ListAll.class,
            TargetCommand.Test.class,
            TargetCommand.Confirm.class,
            TargetCommand.Remove.class
        })
final class TargetCommand {
    private static final Route TARGETS = new Route("notification-targets");

    @Command(
            name = "add",
            description = "Add a target. For json, print the secret that its messages are signed with.",
            footer = {
                "%nExample:",
                "  fusebox target add payments-pager --format pagerduty --routing-key KEY --dependency payments"
            })
    @SuppressWarnings("NullAway.Init")
    static final class Add extends RemoteAction {
        @Parameters(paramLabel = "NAME", description = "What it is listed as.")
        String name;

        @Option(
                names = "--format",
                required = true,
                paramLabel = "FORMAT",
                description = "slack, json, pagerduty or alertmanager.")
        String format;

        @Option(names = "--to", paramLabel = "URL", description = "Its address. pagerduty has a default.")
        @Nullable
        String address;

        @Option(names = "--routing-key", paramLabel = "KEY", description = "For pagerduty: the integration key.")
        @Nullable
        String routingKey;

        @Option(
                names = "--authorization",
                paramLabel = "HEADER",
                description = "For alertmanager, if it needs one: such as 'Bearer TOKEN'.")
        @Nullable
        String authorization;

        @Option(names = "--dashboard-url", paramLabel = "URL", description = "For the link in each message.")
        @Nullable
        String dashboardUrl;

        @Option(
                names = "--service",
                paramLabel = "NAME",
                description = "Tell it of the calls that this service makes. It may be repeated.")
        @Nullable
        List<String> services;

        @Option(
                names = "--dependency",
                paramLabel = "NAME",
                description = "Tell it of the calls to this dependency. It may be repeated.")
        @Nullable
        List<String> dependencies;

        @Option(
                names = "--type",
                paramLabel = "TYPE",
                description = "Send it only this type of message. It may be repeated.")
        @Nullable
        List<String> types;

        @Override
        Exit run() throws InterruptedException {
            Object request = Output.JSON
                    .createObjectNode()
                    .put("name", name)
                    .put("format", format)
                    .put("url", address)
                    .put("routingKey", routingKey)
                    .put("authorization", authorization)
                    .put("dashboardUrl", dashboardUrl)
                    .putPOJO("services", services)
                    .putPOJO("dependencies", dependencies)
                    .putPOJO("types", types);
            Reply<NewTarget> added = api().post(TARGETS, request, NewTarget.class);
            if (!output.print(added, out()) && format.equals("json")) {
                out().println(added.value().secret());
            }
            say("Added the target " + name + ". To try it: fusebox target test " + name);
            return Exit.OK;
        }
    }

    @Command(
            name = "list",
            description = "List the targets.",
            footer = {"%nExample:", "  fusebox target list"})
    static final class ListAll extends RemoteAction {
        @Override
        Exit run() throws InterruptedException {
            Table<Target> table = new Table<Target>()
                    .column("NAME", Target::name)
                    .column("FORMAT", Target::format)
                    .column("SENT TO", Target::origin)
                    .column("ABOUT", target -> Formats.team(target.services(), target.dependencies()))
                    .column("TYPES", target -> target.types().isEmpty() ? "all" : String.join(", ", target.types()))
                    .column("STATE", Target::state)
                    .column("WAITING", Target::pending)
                    .column("PROBLEM", Target::problem);
            list(api().list(TARGETS, Target.class), table, "There is no target.");
            return Exit.OK;
        }
    }

    @SuppressWarnings("NullAway.Init")
    private abstract static class Named extends RemoteAction {
        @Parameters(paramLabel = "NAME", description = "The target's name.")
        String name;

        Route route() throws InterruptedException {
            return Reply.values(api().list(TARGETS, Target.class)).stream()
                    .filter(target -> target.name().equals(name))
                    .map(target -> TARGETS.at(target.id()))
                    .findFirst()
                    .orElseThrow(() -> new CliException(
                            Exit.REFUSED, "No target is named " + name + "; see fusebox target list."));
        }
    }

    @Command(
            name = "test",
            description = "Send a test message.",
            footer = {"%nExample:", "  fusebox target test payments-pager"})
    static final class Test extends Named {
        @Override
        Exit run() throws InterruptedException {
            api().post(route().at("test"), Map.of(), JsonNode.class);
            say("A test is on its way to " + name + ". If it fails, fusebox target list says why.");
            return Exit.OK;
        }
    }

    @Command(
            name = "confirm",
            description = "Let a target that came back with a restore be sent messages again.",
            footer = {"%nExample:", "  fusebox target confirm payments-pager"})
    static final class Confirm extends Named {
        @Override
        Exit run() throws InterruptedException {
            output.print(api().post(route().at("confirmation"), Map.of(), Target.class), out());
            say("Confirmed " + name + ".");
            return Exit.OK;
        }
    }

    @Command(
            name = "remove",
            description = "Remove a target. Its open incidents are not resolved.",
            footer = {"%nExample:", "  fusebox target remove payments-pager"})
    static final class Remove extends Named {
        @Override
        Exit run() throws InterruptedException {
            output.print(api().delete(route(), Target.class), out());
            say("Removed " + name + ".");
            return Exit.OK;
        }
    }
}
