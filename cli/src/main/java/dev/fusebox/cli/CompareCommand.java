package dev.fusebox.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "compare",
        description = "Show a shadow or a canary beside the live version.",
        footer = {"%nExample:", "  fusebox candidate compare payments"})
@SuppressWarnings("NullAway.Init")
final class CompareCommand extends RemoteAction {
    private static final Table TABLE = new Table()
            .column("VERSION", "/version")
            .column("INSTANCES", "/instances")
            .column("CALLS", "/calls")
            .column("FAILED", "/failures")
            .column("REJECTED", "/rejections")
            .column("TRIPS", "/trips")
            .column("P99", side -> Formats.number(side.at("/latency/p99Millis"), " ms"));

    @Parameters(paramLabel = "NAME", description = "The policy's name.")
    String name;

    @Override
    Exit run() throws InterruptedException {
        JsonNode comparison = api().get(new Route("comparisons").at(name));
        show(comparison, () -> {
            List<JsonNode> sides = new ArrayList<>();
            for (String version :
                    List.of("live", comparison.at("/candidate/mode").asText())) {
                sides.add(comparison.withObjectProperty(version).put("version", version));
            }
            TABLE.print(sides, out());
            out().println(Table.printable(comparison.path("summary").asText()));
        });
        return Exit.OK;
    }
}
