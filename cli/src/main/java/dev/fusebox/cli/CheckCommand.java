package dev.fusebox.cli;

import dev.fusebox.Policy;
import dev.fusebox.cli.reply.Advice;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "check",
        description = "Say what the last half hour of traffic has against some drafts, or against the saved policies.",
        footer = {"%nExamples:", "  fusebox check", "  fusebox check policies/"})
@SuppressWarnings("NullAway.Init")
final class CheckCommand extends RemoteAction {
    private static final Table<Advice> TABLE = new Table<Advice>()
            .column("SEVERITY", Advice::severity)
            .column("POLICY", Advice::policy)
            .column("CODE", Advice::code)
            .column("FIELD", Advice::field)
            .column("SUGGESTED", CheckCommand::suggested)
            .column("FINDING", Advice::message);

    @Parameters(
            arity = "0..*",
            paramLabel = "PATH",
            description = "Policy files, folders of them, or - for standard input.")
    List<Path> paths = List.of();

    @Mixin
    MergeOption merge;

    @Override
    Exit run() throws InterruptedException {
        Route checks = new Route("policy-checks");
        List<Reply<Advice>> findings = new ArrayList<>(paths.isEmpty() ? api().list(checks, Advice.class) : List.of());
        for (Policy draft : merge.policies(merge.layers(paths, program().in))) {
            findings.addAll(api().postForList(checks, draft.toMap(), Advice.class));
        }
        list(findings, TABLE, "Nothing was found. A policy with under a minute of traffic is not judged.");
        return Exit.OK;
    }

    /** A list is written as a policy file takes it. */
    private static String suggested(Advice finding) {
        return finding.suggested() instanceof List<?> list
                ? Output.JSON.valueToTree(list).toString()
                : Objects.toString(finding.suggested(), "");
    }
}
