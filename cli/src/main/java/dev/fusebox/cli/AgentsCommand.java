package dev.fusebox.cli;

import dev.fusebox.cli.reply.Agent;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "agents",
        description = "List the instances, and whether each runs the current policies.",
        footer = {"%nExamples:", "  fusebox agents --service checkout", "  fusebox agents --status refused"})
final class AgentsCommand extends RemoteAction {
    private static final Table<Agent> TABLE = new Table<Agent>()
            .column("STATUS", Agent::status)
            .column("SERVICE", Agent::service)
            .column("INSTANCE", Agent::instance)
            .column("REVISION", Agent::revision)
            .column("VERSION", Agent::agentVersion)
            .column("LAST CONTACT", agent -> Formats.time(agent.lastContact()))
            .column("REFUSALS", AgentsCommand::notRunning);

    @Option(names = "--service", paramLabel = "NAME", description = "Only those of this service.")
    @Nullable
    String service;

    @Option(names = "--instance", paramLabel = "NAME", description = "Only this instance.")
    @Nullable
    String instance;

    @Option(
            names = "--status",
            paramLabel = "STATUS",
            description = "in-sync, pending, partial, refused, diverged, unreachable or departed.")
    @Nullable
    String status;

    /** What it has refused, and what it is too old for. Null if there is nothing. */
    static @Nullable String notRunning(Agent agent) {
        String text = Stream.concat(
                        agent.refusals().stream()
                                .map(refusal -> (refusal.policy() != null ? refusal.policy() : refusal.overrideId())
                                        + ": " + refusal.reason()),
                        agent.missing().stream()
                                .map(missing ->
                                        String.join(", ", missing.policies()) + ": its agent lacks " + missing.part()))
                .collect(Collectors.joining("; "));
        return text.isEmpty() ? null : text;
    }

    @Override
    Exit run() throws InterruptedException {
        list(
                api().list(
                                new Route("agents")
                                        .with("service", service)
                                        .with("instance", instance)
                                        .with("status", status),
                                Agent.class),
                TABLE,
                "No instance was found.");
        return Exit.OK;
    }
}
