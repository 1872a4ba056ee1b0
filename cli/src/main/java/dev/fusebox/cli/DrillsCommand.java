package dev.fusebox.cli;

import dev.fusebox.cli.reply.Drill;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "drills",
        description =
                "List the drills, with the calls that each hit and failed, and how many of those a fallback served.",
        footer = {"%nExample:", "  fusebox drills --service checkout"})
final class DrillsCommand extends RemoteAction {
    private static final Table<Drill> TABLE = new Table<Drill>()
            .column("ID", Drill::id)
            .column("ACTION", drill -> Formats.action(drill.action(), drill.percent(), drill.delayMillis()))
            .column("ON", Formats::scope)
            .column("STATE", drill -> (drill.active() ? "until " : "ended ") + Formats.time(drill.endsAt()))
            .column("HIT", drill -> String.valueOf(drill.calls()))
            .column("FAILED", drill -> String.valueOf(drill.failed()))
            .column("FALLBACKS", drill -> String.valueOf(drill.fallbacks()));

    @Option(
            names = "--service",
            paramLabel = "NAME",
            description = "Only those that reach this caller, and only its calls.")
    @Nullable
    String service;

    @Option(
            names = "--endpoint",
            paramLabel = "NAME",
            description = "Only those that reach this endpoint, and only its calls.")
    @Nullable
    String endpoint;

    @Override
    Exit run() throws InterruptedException {
        list(
                api().list(new Route("drills").with("service", service).with("endpoint", endpoint), Drill.class),
                TABLE,
                "No drill was found.");
        return Exit.OK;
    }
}
