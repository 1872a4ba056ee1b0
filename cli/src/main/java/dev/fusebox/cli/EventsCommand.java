package dev.fusebox.cli;

import dev.fusebox.cli.reply.Event;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "events",
        description = "Show the timeline: transitions, edits and overrides, the newest last.",
        footer = {
            "%nExamples:",
            "  fusebox events --endpoint payments/charge --follow",
            "  fusebox events --kind changes --limit 50"
        })
final class EventsCommand extends RemoteAction {
    private static final Duration PAUSE = Duration.ofMillis(500);

    /** Events do not commit in the order of their ids, so each look goes back to what was the newest this many looks ago. */
    private static final int LOOKS_BACK = 20;

    @Option(
            names = {"-f", "--follow"},
            description = "Go on showing new ones, until interrupted. As JSON, each is one line.")
    boolean follow;

    @Option(names = "--limit", paramLabel = "N", description = "How many of the newest to show: 20 by default.")
    int limit = 20;

    @Option(names = "--service", paramLabel = "NAME", description = "Only what reaches this service.")
    @Nullable
    String service;

    @Option(names = "--endpoint", paramLabel = "NAME", description = "Only what reaches this endpoint.")
    @Nullable
    String endpoint;

    @Option(names = "--instance", paramLabel = "NAME", description = "Only this instance.")
    @Nullable
    String instance;

    @Option(names = "--kind", paramLabel = "KIND", description = "changes, edits, transitions or trips.")
    @Nullable
    String kind;

    @Option(names = "--since", paramLabel = "TIME", description = "From this time on, such as 2026-01-31T09:00:00Z.")
    @Nullable
    String since;

    @Override
    Exit run() throws InterruptedException {
        if (limit < 1) {
            throw new CliException(Exit.USAGE, "--limit must be at least 1.");
        }
        Route route = new Route("events")
                .with("covering", true)
                .with("service", service)
                .with("endpoint", endpoint)
                .with("instance", instance)
                .with("kind", kind)
                .with("since", since);
        List<Reply<Event>> newest = api().list(route, Event.class, limit);
        if (follow) {
            follow(route, newest);
        } else {
            show(Map.of("items", newest), () -> print(newest));
            if (newest.isEmpty()) {
                say("No event was found.");
            }
        }
        return Exit.OK;
    }

    private void follow(Route route, List<Reply<Event>> shown) throws InterruptedException {
        print(shown);
        TreeSet<Long> seen = new TreeSet<>(List.of(0L));
        shown.forEach(event -> seen.add(event.value().id()));
        Deque<Long> marks = new ArrayDeque<>(List.of(seen.last()));
        boolean lost = false;
        while (!out().checkError()) {
            Thread.sleep(PAUSE.toMillis());
            try {
                print(api().list(route.with("afterId", marks.getFirst()), Event.class).stream()
                        .filter(event -> seen.add(event.value().id()))
                        .toList());
                marks.addLast(seen.last());
                if (marks.size() > LOOKS_BACK) {
                    seen.headSet(marks.removeFirst()).clear();
                }
                if (lost) {
                    say("Connected again; nothing was missed.");
                }
                lost = false;
            } catch (CliException e) {
                if (e.exit != Exit.UNAVAILABLE) {
                    throw e;
                }
                if (!lost) {
                    say(e.getMessage() + " Still trying.");
                }
                lost = true;
            }
        }
    }

    private void print(List<Reply<Event>> newestFirst) {
        for (int index = newestFirst.size() - 1; index >= 0; index--) {
            Reply<Event> event = newestFirst.get(index);
            out().println(output.isJson() ? event.json().toString() : EventLines.of(event.value()));
        }
    }
}
