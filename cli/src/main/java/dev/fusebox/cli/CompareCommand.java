package dev.fusebox.cli;

import dev.fusebox.cli.reply.Comparison;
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
    private record Row(String version, Comparison.Side side) {}

    private static final Table<Row> TABLE = new Table<Row>()
            .column("VERSION", Row::version)
            .column("INSTANCES", row -> row.side().instances())
            .column("CALLS", row -> row.side().calls())
            .column("FAILED", row -> row.side().failures())
            .column("REJECTED", row -> row.side().rejections())
            .column("LIMITED", row -> limited(row.side()))
            .column("TRIPS", row -> row.side().trips())
            .column("P99", row -> Formats.p99(row.side().latency(), " ms"));

    @Parameters(paramLabel = "NAME", description = "The policy's name.")
    String name;

    @Override
    Exit run() throws InterruptedException {
        Reply<Comparison> comparison = api().get(new Route("comparisons").at(name), Comparison.class);
        show(comparison, () -> print(comparison.value()));
        return Exit.OK;
    }

    private static String limited(Comparison.Side side) {
        return side.calls() == null
                ? ""
                : Formats.rateLimited(
                        (double) side.rejectedRateLimit(),
                        (double) side.overRateLimit(),
                        side.calls().doubleValue());
    }

    private void print(Comparison comparison) {
        List<Row> rows = new ArrayList<>(List.of(new Row("live", comparison.live())));
        if (comparison.canary() != null) {
            rows.add(new Row("canary", comparison.canary()));
        }
        Comparison.ShadowTally shadow = comparison.shadow();
        if (shadow != null) {
            rows.add(new Row(
                    "shadow", new Comparison.Side(null, null, null, shadow.rejections(), 0, 0, shadow.trips(), null)));
        }
        TABLE.print(rows, out());
        out().println(Table.printable(comparison.summary()));
    }
}
