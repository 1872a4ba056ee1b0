package dev.fusebox.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import picocli.CommandLine.Command;

@Command(
        name = "sign-in",
        description = "Print a link that signs a browser in as you: once, within an hour. It takes an admin.",
        footer = {"%nExample:", "  fusebox sign-in"})
final class SignInCommand extends RemoteAction {
    @Override
    Exit run() throws InterruptedException {
        JsonNode link = api().post(new Route("sign-in-links"), Map.of());
        show(
                link,
                () -> out().println(ServerAccess.of(url, program().environment)
                                .addresses()
                                .get(0)
                        + link.path("path").asText()));
        return Exit.OK;
    }
}
