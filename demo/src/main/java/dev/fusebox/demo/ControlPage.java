package dev.fusebox.demo;

import com.sun.net.httpserver.HttpExchange;
import dev.fusebox.demo.Dependency.Health;
import java.io.IOException;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Collectors;

/** A page with buttons that break and mend each dependency. A button is {@code POST /NAME/HEALTH}, so curl works too. */
final class ControlPage implements AutoCloseable {
    private static final String PAGE = """
            <!doctype html>
            <html lang="en">
            <meta name="viewport" content="width=device-width">
            <meta http-equiv="refresh" content="5">
            <title>Fusebox demo: dependencies</title>
            <style>
              :root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif }
              body { max-width: 44rem; margin: 3rem auto; padding: 0 1rem }
              th, td { padding: .5rem 1.5rem .5rem 0; text-align: left }
              button { font: inherit; padding: .2rem .8rem }
            </style>
            <h1>The shop's dependencies</h1>
            <p>A slow one takes 3 s to answer, and a failing one answers 503. Break one, and watch the dashboard.</p>
            <form method="post">
            <table>
            <tr><th>Dependency<th>Now<th>Make it
            %s
            </table>
            %s
            <p>%s</p>
            <p>pricing loses half its workers for 30 s of each minute, and search takes a second over one call in 50.</p>
            </form>
            """;

    private final Dependencies dependencies;
    private final ScriptedOutages story;
    private final LoopbackServer server;

    ControlPage(Dependencies dependencies, ScriptedOutages story) throws IOException {
        this.dependencies = dependencies;
        this.story = story;
        this.server = new LoopbackServer(this::answer);
    }

    String url() {
        return server.url();
    }

    @Override
    public void close() {
        server.close();
    }

    private void answer(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        if (path.equals("/")) {
            LoopbackServer.respond(exchange, 200, "text/html", page());
        } else if (exchange.getRequestMethod().equals("POST") && press(path)) {
            exchange.getResponseHeaders().set("Location", "/");
            LoopbackServer.respond(exchange, 303, "text/plain", "Done.\n");
        } else {
            LoopbackServer.respond(
                    exchange,
                    404,
                    "text/plain",
                    "POST to /DEPENDENCY/healthy, /DEPENDENCY/slow or /DEPENDENCY/failing.\n");
        }
    }

    private boolean press(String path) {
        for (Outage outage : Outage.SCRIPT) {
            if (path.equals(resumePath(outage))) {
                story.resume(outage);
                return true;
            }
        }
        String[] parts = path.substring(1).split("/", 2);
        Optional<Dependency> dependency = dependencies.find(parts[0]);
        Optional<Health> health = Arrays.stream(Health.values())
                .filter(choice -> parts.length == 2 && choice.word().equals(parts[1]))
                .findFirst();
        if (dependency.isEmpty() || health.isEmpty()) {
            return false;
        }
        story.setByHand(dependency.get(), health.get());
        return true;
    }

    private String page() {
        return PAGE.formatted(
                dependencies.all().stream().map(ControlPage::row).collect(Collectors.joining("\n")),
                Outage.SCRIPT.stream().map(this::outageNote).collect(Collectors.joining("\n")),
                quotaNote());
    }

    private String outageNote(Outage outage) {
        return story.isPaused(outage)
                ? "<p>You have %s in hand. <button formaction=\"%s\">Let it break by itself again</button></p>"
                        .formatted(outage.dependency(), resumePath(outage))
                : "<p>Left alone, %s %s once a minute.</p>".formatted(outage.dependency(), outage.happens());
    }

    private String quotaNote() {
        Quota quota = dependencies.partnerQuota();
        return "%s takes %s, and answers 429 to the rest. Calls refused so far: %d. Raise the limit in its policy, and watch that grow."
                .formatted(Dependencies.PARTNER, quota.describe(), quota.refused());
    }

    private static String resumePath(Outage outage) {
        return "/story/" + outage.dependency();
    }

    private static String row(Dependency dependency) {
        String buttons = Arrays.stream(Health.values())
                .map(health -> "<button formaction=\"/%s/%s\">%s</button>"
                        .formatted(dependency.name(), health.word(), health.word()))
                .collect(Collectors.joining(" "));
        return "<tr><th scope=\"row\">%s<td>%s<td>%s"
                .formatted(dependency.name(), dependency.health().word(), buttons);
    }
}
