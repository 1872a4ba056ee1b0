package dev.fusebox.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fusebox.cli.reply.Suggestion;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "suggest",
        description = "Print a whole policy for an endpoint that has traffic, and give the reason for each number.",
        footer = {
            "%nExample:",
            "  fusebox suggest 'payments/*' --latency 300ms --availability-percent 99.9 > payments.yaml"
        })
@SuppressWarnings("NullAway.Init")
final class SuggestCommand extends RemoteAction {
    @Parameters(paramLabel = "ENDPOINT", description = "An endpoint, or a prefix that ends in *.")
    String endpoint;

    @Option(names = "--service", paramLabel = "NAME", description = "Only for the calls of this service.")
    @Nullable
    String service;

    @Option(names = "--latency", paramLabel = "DURATION", description = "The p99 that is agreed with the dependency.")
    @Nullable
    String latency;

    @Option(
            names = "--availability-percent",
            paramLabel = "PERCENT",
            description = "The availability that is agreed with it.")
    @Nullable
    Double availability;

    @Override
    Exit run() throws InterruptedException {
        ObjectNode request = Output.JSON
                .createObjectNode()
                .put("endpoint", endpoint)
                .put("service", service)
                .put("latency", latency)
                .put("availabilityPercent", availability);
        Reply<Suggestion> suggestion = api().post(new Route("policy-suggestions"), request, Suggestion.class);
        show(suggestion, () -> {
            output.printPolicies(List.of(Output.policyOf(suggestion.value().policy())), out());
            suggestion.value().reasons().forEach(reason -> say(reason.field() + ": " + reason.reason()));
        });
        return Exit.OK;
    }
}
