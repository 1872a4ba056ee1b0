package dev.fusebox.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fusebox.cli.reply.Replay;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "replay",
        description = "Say what a draft's breaker would have done with one circuit's recorded traffic.",
        footer = {"%nExample:", "  fusebox replay payments.yaml --range 6h"})
@SuppressWarnings("NullAway.Init")
final class ReplayCommand extends RemoteAction {
    @Mixin
    DraftFile draft;

    @Option(names = "--service", paramLabel = "NAME", description = "The circuit's service.")
    @Nullable
    String service;

    @Option(names = "--endpoint", paramLabel = "NAME", description = "Its endpoint. By default, the busiest circuit's.")
    @Nullable
    String endpoint;

    @Option(names = "--range", paramLabel = "DURATION", description = "How far back: 24h by default, and at most.")
    @Nullable
    String range;

    @Override
    Exit run() throws InterruptedException {
        ObjectNode request = draft.request(program().in)
                .put("service", service)
                .put("endpoint", endpoint)
                .put("range", range);
        Reply<Replay> reply = api().post(new Route("replays"), request, Replay.class);
        Replay replay = reply.value();
        show(reply, () -> {
            out().println(Table.printable(Formats.scope(replay) + ": " + replay.summary()));
            if (replay.estimate() != null) {
                replay.estimate().assumptions().forEach(assumption -> say("  - " + assumption));
            }
        });
        return Exit.OK;
    }
}
