package dev.fusebox.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fusebox.files.PolicyFiles;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "policy",
        description = "Look at single policies, roll one back or delete it. To create or edit one, use apply.",
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {
            PolicyCommand.ListAll.class,
            PolicyCommand.Get.class,
            PolicyCommand.History.class,
            PolicyCommand.Rollback.class,
            PolicyCommand.Delete.class
        })
final class PolicyCommand {
    private static final Route POLICIES = new Route("policies");

    @SuppressWarnings("NullAway.Init")
    private abstract static class Named extends RemoteAction {
        @Parameters(paramLabel = "NAME", description = "The policy's name.")
        String name;
    }

    @Command(
            name = "list",
            description = "List the policies.",
            footer = {"%nExample:", "  fusebox policy list --service checkout"})
    static final class ListAll extends RemoteAction {
        @Option(names = "--service", paramLabel = "NAME", description = "Only those that name this service.")
        @Nullable
        String service;

        @Option(names = "--search", paramLabel = "WORDS", description = "Only those whose names have all these words.")
        @Nullable
        String search;

        @Override
        Exit run() throws InterruptedException {
            Table table = new Table()
                    .column("NAME", "/name")
                    .column("ENDPOINT", "/endpoint")
                    .column("SERVICE", "/service")
                    .column(
                            "SECTIONS",
                            policy -> Stream.of("timeout", "breaker", "retry", "bulkhead")
                                    .filter(section -> policy.has(section)
                                            && policy.path(section)
                                                    .path("enabled")
                                                    .asBoolean(true))
                                    .collect(Collectors.joining(", ")))
                    .column("VERSION", "/version")
                    .column("SAVED", policy -> Formats.time(policy.path("updatedAt")))
                    .column("BY", "/updatedBy");
            list(api().list(POLICIES.with("service", service).with("search", search)), table, "No policy was found.");
            return Exit.OK;
        }
    }

    @Command(
            name = "get",
            description = "Print one policy as YAML.",
            footer = {"%nExample:", "  fusebox policy get payments-charge > payments-charge.yaml"})
    static final class Get extends Named {
        @Override
        Exit run() throws InterruptedException {
            JsonNode policy = api().get(POLICIES.at(name));
            show(policy, () -> out().print(PolicyFiles.write(List.of(Output.policyOf(policy)))));
            return Exit.OK;
        }
    }

    @Command(
            name = "history",
            description = "List a policy's versions, newest first, with what each changed.",
            footer = {"%nExample:", "  fusebox policy history payments-charge"})
    static final class History extends Named {
        @Override
        Exit run() throws InterruptedException {
            List<JsonNode> versions = api().list(POLICIES.at(name).at("history"));
            // A candidate that was not promoted leaves a gap in the numbers.
            Map<JsonNode, JsonNode> previous = new HashMap<>();
            for (int index = 1; index < versions.size(); index++) {
                previous.put(versions.get(index - 1), versions.get(index));
            }
            Table table = new Table()
                    .column("VERSION", "/version")
                    .column("SAVED", version -> Formats.time(version.path("time")))
                    .column("BY", "/author")
                    .column(
                            "CHANGE",
                            version -> change(previous.getOrDefault(version, Output.JSON.missingNode()), version));
            list(versions, table, "It has no history.");
            return Exit.OK;
        }

        private static String change(JsonNode before, JsonNode after) {
            String restored = after.has("restoredFrom")
                    ? "back to v" + after.path("restoredFrom").asText() + ": "
                    : "";
            if (!after.has("policy") || !before.has("policy")) {
                return restored + (after.has("policy") ? "created" : "deleted");
            }
            return restored + String.join("; ", Differences.between(before.path("policy"), after.path("policy")));
        }
    }

    @Command(
            name = "rollback",
            description = "Save an earlier version as a new one. It also brings back a deleted policy.",
            footer = {"%nExample:", "  fusebox policy rollback payments-charge --to 3 --wait"})
    @SuppressWarnings("NullAway.Init")
    static final class Rollback extends Named {
        @Option(names = "--to", paramLabel = "VERSION", description = "By default, the one before the latest.")
        @Nullable
        Integer to;

        @Mixin
        WaitOptions waiting;

        @Mixin
        Confirmation confirmation;

        @Override
        Exit run() throws InterruptedException {
            JsonNode saved = api().post(
                            POLICIES.at(name).at("rollback"),
                            Output.JSON.createObjectNode().put("version", to));
            output.print(saved, out());
            say("Rolled back: " + name + " is at version "
                    + saved.path("version").asText() + ".");
            return waiting.forChange(saved, this);
        }
    }

    @Command(
            name = "delete",
            description = "Delete a policy. Its history stays.",
            footer = {"%nExample:", "  fusebox policy delete payments-charge --wait"})
    @SuppressWarnings("NullAway.Init")
    static final class Delete extends Named {
        @Mixin
        WaitOptions waiting;

        @Mixin
        Confirmation confirmation;

        @Override
        Exit run() throws InterruptedException {
            JsonNode deletion = api().delete(POLICIES.at(name));
            output.print(deletion, out());
            say("Deleted " + name + ". A rollback brings it back.");
            return waiting.forChange(deletion, this);
        }
    }
}
