package dev.fusebox.cli;

import dev.fusebox.cli.reply.PolicyVersion;
import dev.fusebox.cli.reply.SavedPolicy;
import dev.fusebox.files.PolicyFiles;
import dev.fusebox.internal.policy.PolicyFields;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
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

    @SuppressWarnings("NullAway.Init")
    private abstract static class NamedChange extends ChangeAction {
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
            Table<SavedPolicy> table = new Table<SavedPolicy>()
                    .column("NAME", policy -> policy.text("name"))
                    .column("ENDPOINT", policy -> policy.text("endpoint"))
                    .column("SERVICE", policy -> policy.text("service"))
                    .column(
                            "SECTIONS",
                            policy -> policy.fields().keySet().stream()
                                    .filter(name -> PolicyFields.isOn(policy.fields(), name))
                                    .map(name -> Formats.section(
                                            name, policy.fields().get(name)))
                                    .collect(Collectors.joining(", ")))
                    .column("VERSION", policy -> policy.text("version"))
                    .column("SAVED", policy -> Formats.time(policy.text("updatedAt")))
                    .column("BY", policy -> policy.text("updatedBy"));
            list(
                    api().list(POLICIES.with("service", service).with("search", search), SavedPolicy.class),
                    table,
                    "No policy was found.");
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
            Reply<SavedPolicy> policy = api().get(POLICIES.at(name), SavedPolicy.class);
            show(
                    policy,
                    () -> out().print(PolicyFiles.write(
                            List.of(Output.policyOf(policy.value().fields())))));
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
            List<Reply<PolicyVersion>> versions = api().list(POLICIES.at(name).at("history"), PolicyVersion.class);
            // A candidate that was not promoted leaves a gap in the numbers.
            Map<Long, PolicyVersion> previous = new HashMap<>();
            for (int index = 1; index < versions.size(); index++) {
                previous.put(
                        versions.get(index - 1).value().version(),
                        versions.get(index).value());
            }
            Table<PolicyVersion> table = new Table<PolicyVersion>()
                    .column("VERSION", PolicyVersion::version)
                    .column("SAVED", version -> Formats.time(version.time()))
                    .column("BY", PolicyVersion::author)
                    .column("CHANGE", version -> change(previous.get(version.version()), version));
            list(versions, table, "It has no history.");
            return Exit.OK;
        }

        private static String change(@Nullable PolicyVersion before, PolicyVersion after) {
            String restored = after.restoredFrom() == null ? "" : "back to v" + after.restoredFrom() + ": ";
            if (after.policy() == null || before == null || before.policy() == null) {
                return restored + (after.policy() == null ? "deleted" : "created");
            }
            return restored + String.join("; ", Differences.between(before.policy(), after.policy()));
        }
    }

    @Command(
            name = "rollback",
            description = "Save an earlier version as a new one. It also brings back a deleted policy.",
            footer = {"%nExample:", "  fusebox policy rollback payments-charge --to 3 --wait"})
    static final class Rollback extends NamedChange {
        @Option(names = "--to", paramLabel = "VERSION", description = "By default, the one before the latest.")
        @Nullable
        Integer to;

        @Override
        Exit run() throws InterruptedException {
            Reply<PolicyVersion> saved = api().post(
                            POLICIES.at(name).at("rollback"),
                            Output.JSON.createObjectNode().put("version", to),
                            PolicyVersion.class);
            output.print(saved, out());
            say("Rolled back: " + name + " is at version " + saved.value().version() + ".");
            return waiting.forChange(saved.value().revision(), this);
        }
    }

    @Command(
            name = "delete",
            description = "Delete a policy. Its history stays.",
            footer = {"%nExample:", "  fusebox policy delete payments-charge --wait"})
    static final class Delete extends NamedChange {
        @Override
        Exit run() throws InterruptedException {
            Reply<PolicyVersion> deletion = api().delete(POLICIES.at(name), PolicyVersion.class);
            output.print(deletion, out());
            say("Deleted " + name + ". A rollback brings it back.");
            return waiting.forChange(deletion.value().revision(), this);
        }
    }
}
