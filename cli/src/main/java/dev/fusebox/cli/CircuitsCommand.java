package dev.fusebox.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "circuits",
        description = "List the circuits, worst first, with the traffic of the last 30 s.",
        footer = {
            "%nExamples:",
            "  fusebox circuits --state open",
            "  fusebox circuits --service checkout --output json"
        })
final class CircuitsCommand extends RemoteAction {
    static final Table TABLE = new Table()
            .column(
                    "STATE",
                    circuit -> circuit.path("state").asText()
                            + (circuit.path("observeOnly").asBoolean() ? " (observing)" : "")
                            + (circuit.path("failing").asBoolean() ? ", failing" : ""))
            .column("SERVICE", "/service")
            .column("ENDPOINT", "/endpoint")
            .column("INSTANCES", circuit -> Formats.counts(circuit.path("instances")))
            .column("CALLS/S", circuit -> Formats.number(circuit.at("/traffic/callsPerSecond"), ""))
            .column("FAILED", CircuitsCommand::failedShare)
            .column("P99", circuit -> Formats.number(circuit.at("/traffic/latency/p99Millis"), "ms"))
            .column("SINCE", circuit -> Formats.time(circuit.path("since")));

    @Option(names = "--service", paramLabel = "NAME", description = "Only this caller.")
    @Nullable
    String service;

    @Option(names = "--endpoint", paramLabel = "NAME", description = "Only this endpoint.")
    @Nullable
    String endpoint;

    @Option(names = "--dependency", paramLabel = "NAME", description = "Only the endpoints of this dependency.")
    @Nullable
    String dependency;

    @Option(
            names = "--state",
            paramLabel = "STATE",
            description = "open, forced-open, half-open, unknown, forced-closed or closed.")
    @Nullable
    String state;

    @Option(names = "--failing", description = "Only those whose calls are failing, open or not.")
    boolean failing;

    @Option(names = "--search", paramLabel = "WORDS", description = "Only those whose names have all these words.")
    @Nullable
    String search;

    @Override
    Exit run() throws InterruptedException {
        Route route = new Route("circuits")
                .with("service", service)
                .with("endpoint", endpoint)
                .with("dependency", dependency)
                .with("state", state)
                .with("failing", failing ? true : null)
                .with("search", search);
        list(api().list(route), TABLE, "No circuit was found.");
        return Exit.OK;
    }

    /** Of all calls, as on the dashboard. */
    private static String failedShare(JsonNode circuit) {
        double calls = circuit.at("/traffic/calls").asDouble();
        return calls == 0
                ? ""
                : Formats.number(
                        DoubleNode.valueOf(100 * circuit.at("/traffic/failures").asDouble() / calls), "%");
    }
}
