package dev.fusebox.cli;

import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "agents",
        description = "List the instances, and whether each runs the current policies.",
        footer = {"%nExamples:", "  fusebox agents --service checkout", "  fusebox agents --status refused"})
final class AgentsCommand extends RemoteAction {
    private static final Table TABLE = new Table()
            .column("STATUS", "/status")
            .column("SERVICE", "/service")
            .column("INSTANCE", "/instance")
            .column("REVISION", "/revision")
            .column("VERSION", "/agentVersion")
            .column("LAST CONTACT", agent -> Formats.time(agent.path("lastContact")))
            .column(
                    "REFUSALS",
                    agent -> agent.path("refusals")
                            .valueStream()
                            .map(refusal -> refusal.path("policy")
                                            .asText(refusal.path("overrideId").asText()) + ": "
                                    + refusal.path("reason").asText())
                            .collect(Collectors.joining("; ")));

    @Option(names = "--service", paramLabel = "NAME", description = "Only those of this service.")
    @Nullable
    String service;

    @Option(names = "--instance", paramLabel = "NAME", description = "Only this instance.")
    @Nullable
    String instance;

    @Option(
            names = "--status",
            paramLabel = "STATUS",
            description = "in-sync, pending, refused, diverged, unreachable or departed.")
    @Nullable
    String status;

    @Override
    Exit run() throws InterruptedException {
        list(
                api().list(new Route("agents")
                        .with("service", service)
                        .with("instance", instance)
                        .with("status", status)),
                TABLE,
                "No instance was found.");
        return Exit.OK;
    }
}
