package dev.fusebox.cli;

import dev.fusebox.cli.reply.Event;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An event of the timeline as one line. */
final class EventLines {
    private EventLines() {}

    static String of(Event event) {
        String details = joined(
                ": ",
                Formats.scope(event).strip(),
                event.type().equals("transition") ? transition(event) : change(event));
        return Table.printable(String.format("%s  %-18s  %s", Formats.time(event.time()), event.type(), details))
                .stripTrailing();
    }

    private static String transition(Event event) {
        Event.Evidence evidence = event.evidence();
        String counts = evidence == null
                ? ""
                : ", " + evidence.failures() + " of " + evidence.calls() + " failed and " + evidence.slowCalls()
                        + " slow";
        String line = event.from() + " to " + event.to() + " (" + event.cause() + counts
                + (event.drill() ? ", in a drill" : "") + ")";
        Event.Dropped before = event.droppedBefore();
        return before == null
                ? line
                : line
                        + dropped(before.offline(), "while the agent had no link")
                        + dropped(before.backlogged(), "since they came faster than they were stored")
                        + dropped(before.overAllowance(), "as over the instance's allowance");
    }

    private static String dropped(long count, String cause) {
        return count == 0 ? "" : "; " + count + " before it dropped " + cause;
    }

    private static String change(Event event) {
        return joined(
                " ",
                event.policy() == null ? null : event.policy() + " v" + event.policyVersion(),
                Formats.action(event.action(), event.percent(), event.delayMillis()),
                event.token(),
                event.target(),
                event.changeRequest() == null ? null : "request " + event.changeRequest(),
                event.author() == null ? null : "by " + event.author(),
                event.reason() == null ? null : "(" + event.reason() + ")");
    }

    private static String joined(String separator, @Nullable String... parts) {
        return Stream.of(parts).filter(part -> part != null && !part.isEmpty()).collect(Collectors.joining(separator));
    }
}
