package dev.fusebox.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fusebox.Policy;
import dev.fusebox.cli.reply.MeshExportResult;
import dev.fusebox.cli.reply.SavedPolicy;
import dev.fusebox.files.SourceFile;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "export",
        description = "Print the policies as a policy file, or as the resources of a service mesh.",
        footer = {
            "%nExamples:",
            "  fusebox export > policies.yaml",
            "  fusebox export --service checkout > checkout.yaml",
            "  fusebox export --format istio --host payments=payments.shop.svc.cluster.local",
            "  fusebox export --format envoy-gateway --hosts hosts.yaml --beside-agents"
        })
@SuppressWarnings("NullAway.Init")
final class ExportCommand extends RemoteAction {
    @Option(
            names = "--service",
            paramLabel = "NAME",
            description = "Only the policies that name this service. For a mesh, all that reach it.")
    @Nullable
    String service;

    @Mixin
    MeshOptions mesh;

    @Override
    Exit run() throws InterruptedException {
        return mesh.isAsked(spec.commandLine()) ? exportToMesh() : exportPolicies();
    }

    private Exit exportToMesh() throws InterruptedException {
        ObjectNode request = mesh.request(program().in).put("service", service);
        Reply<MeshExportResult> reply = api().post(new Route("mesh-exports"), request, MeshExportResult.class);
        MeshExportResult export = reply.value();
        show(reply, () -> out().print(export.yaml()));
        out().flush();
        MeshReport.lines(export, mesh.targetWord()).forEach(this::say);
        if (export.resources() == 0) {
            throw new CliException(Exit.REFUSED, "There is nothing to export.");
        }
        say("Exported " + count(export.resources(), "resource.", "resources."));
        return Exit.OK;
    }

    private Exit exportPolicies() throws InterruptedException {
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
