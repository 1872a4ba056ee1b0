package dev.fusebox.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fusebox.Policy;
import dev.fusebox.files.PolicyFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "check",
        description = "Say what the last half hour of traffic has against some drafts, or against the saved policies.",
        footer = {"%nExamples:", "  fusebox check", "  fusebox check policies/"})
final class CheckCommand extends RemoteAction {
    private static final Table TABLE = new Table()
            .column("SEVERITY", "/severity")
            .column("POLICY", "/policy")
            .column("CODE", "/code")
            .column("FIELD", "/field")
            .column("SUGGESTED", finding -> written(finding.path("suggested")))
            .column("FINDING", "/message");

    @Parameters(
            arity = "0..*",
            paramLabel = "PATH",
            description = "Policy files, folders of them, or - for standard input.")
    List<Path> paths = List.of();

    @Override
    Exit run() throws InterruptedException {
        Route checks = new Route("policy-checks");
        List<JsonNode> findings = new ArrayList<>(paths.isEmpty() ? api().list(checks) : List.of());
        for (Policy draft : PolicyFiles.read(Sources.read(paths, true, program().in))) {
            api().post(checks, draft.toMap()).path("items").forEach(findings::add);
        }
        list(findings, TABLE, "Nothing was found. A policy with under a minute of traffic is not judged.");
        return Exit.OK;
    }

    private static String written(JsonNode value) {
        return value.isArray() ? value.toString() : value.asText();
    }
}
