package dev.fusebox.cli;

import dev.fusebox.cli.reply.OverrideOrder;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
        name = "overrides",
        description = "List the overrides, and whether each is in force or outranked.",
        footer = {"%nExample:", "  fusebox overrides"})
final class OverridesCommand extends RemoteAction {
    static final Table<OverrideOrder> TABLE = new Table<OverrideOrder>()
            .column("ID", OverrideOrder::id)
            .column("ACTION", override -> Formats.action(override.action(), override.percent(), override.delayMillis()))
            .column("ON", Formats::scope)
            .column("STANDING", OverrideOrder::state)
            .column("UNTIL", OverridesCommand::end)
            .column("BY", OverrideOrder::author)
            .column("REASON", OverrideOrder::reason);

    static String end(OverrideOrder override) {
        return override.expiresAt() == null ? "it is released" : Formats.time(override.expiresAt());
    }

    /** Says what keeps an override from having its whole effect, if anything does. */
    static void sayIfOutranked(OverrideOrder override, Action command) {
        if (override.standing() != null && override.standing().detail() != null) {
            command.say("The " + Formats.override(override) + " is "
                    + override.state().replace('-', ' ') + ". "
                    + override.standing().detail());
        }
    }

    @Override
    Exit run() throws InterruptedException {
        List<Reply<OverrideOrder>> overrides = api().list(new Route("overrides"), OverrideOrder.class);
        list(overrides, TABLE, "Nothing is overridden.");
        overrides.forEach(override -> sayIfOutranked(override.value(), this));
        return Exit.OK;
    }
}
