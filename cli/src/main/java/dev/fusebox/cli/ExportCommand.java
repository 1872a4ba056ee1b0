package dev.fusebox.cli;

import dev.fusebox.Policy;
import dev.fusebox.cli.reply.SavedPolicy;
import dev.fusebox.files.SourceFile;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "export",
        description = "Print the policies as a policy file.",
        footer = {
            "%nExamples:",
            "  fusebox export > policies.yaml",
            "  fusebox export --service checkout > checkout.yaml"
        })
final class ExportCommand extends RemoteAction {
    @Option(names = "--service", paramLabel = "NAME", description = "Only the policies that name this service.")
    @Nullable
    String service;

    @Override
    Exit run() throws InterruptedException {
        List<Policy> policies = api().list(new Route("policies").with("service", service), SavedPolicy.class).stream()
                .map(saved -> Output.policyOf(saved.value().fields()))
                .toList();
        StringWriter text = new StringWriter();
        output.printPolicies(policies, new PrintWriter(text));
        out().print(text.getBuffer().isEmpty() ? "items: []\n" : text);
        if (text.toString().getBytes(StandardCharsets.UTF_8).length > SourceFile.MAX_BYTES) {
            say("This is more than the 8 MB that diff and apply take; export each service with --service.");
        }
        say("Exported " + count(policies.size(), "policy.", "policies."));
        return Exit.OK;
    }
}
