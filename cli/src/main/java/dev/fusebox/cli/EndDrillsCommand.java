package dev.fusebox.cli;

import dev.fusebox.cli.reply.EndedDrills;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "end-drills",
        description = "End every drill.",
        footer = {"%nExample:", "  fusebox end-drills --reason 'A real incident' --wait"})
@SuppressWarnings("NullAway.Init")
final class EndDrillsCommand extends RemoteAction {
    @Option(names = "--reason", paramLabel = "TEXT", description = "Why, for the timeline.")
    @Nullable
    String reason;

    @Mixin
    WaitOptions waiting;

    @Override
    Exit run() throws InterruptedException {
        Reply<EndedDrills> reply = api().delete(new Route("drills").with("reason", reason), EndedDrills.class);
        EndedDrills done = reply.value();
        show(reply, () -> {});
        done.ended().forEach(drill -> say("Ended " + Formats.override(drill) + "."));
        if (!done.left().isEmpty()) {
            throw new CliException(
                    Exit.REFUSED,
                    "Your token may not end "
                            + done.left().stream().map(Formats::override).collect(Collectors.joining(", or ")) + ".");
        }
        if (done.ended().isEmpty()) {
            say("No drill is active.");
            return Exit.OK;
        }
        return waiting.forChange(done.revision(), this);
    }
}
