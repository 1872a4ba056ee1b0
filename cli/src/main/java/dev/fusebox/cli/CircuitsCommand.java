package dev.fusebox.cli;

import dev.fusebox.cli.reply.Circuit;
import java.util.function.Function;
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
    static final Table<Circuit> TABLE = new Table<Circuit>()
            .column(
                    "STATE",
                    circuit -> circuit.state()
                            + (circuit.observeOnly() ? " (observing)" : "")
                            + (circuit.failing() ? ", failing" : "")
                            + (circuit.drill() ? ", in a drill" : ""))
            .column("SERVICE", Circuit::service)
            .column("ENDPOINT", Circuit::endpoint)
            .column("INSTANCES", circuit -> Formats.counts(circuit.instances()))
            .column("CALLS/S", ofTraffic(traffic -> Formats.number(traffic.callsPerSecond(), "")))
            .column("FAILED", ofTraffic(CircuitsCommand::failedShare))
            .column(
                    "LIMITED",
                    ofTraffic(traffic ->
                            Formats.rateLimited(traffic.rejectedRateLimit(), traffic.overRateLimit(), traffic.calls())))
            .column("P99", ofTraffic(traffic -> Formats.p99(traffic.latency(), "ms")))
            .column("SINCE", circuit -> Formats.time(circuit.since()))
            .column("OWNER", Circuit::owner);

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
        list(api().list(route, Circuit.class), TABLE, "No circuit was found.");
        return Exit.OK;
    }

    private static Function<Circuit, String> ofTraffic(Function<Circuit.RecentTraffic, String> cell) {
        return circuit -> circuit.traffic() == null ? "" : cell.apply(circuit.traffic());
    }

    /** Of all calls, as on the dashboard. */
    private static String failedShare(Circuit.RecentTraffic traffic) {
        return traffic.calls() == 0 ? "" : Formats.number(100 * traffic.failures() / traffic.calls(), "%");
    }
}
