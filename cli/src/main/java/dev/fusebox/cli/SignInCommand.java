package dev.fusebox.cli;

import dev.fusebox.cli.reply.SignInLink;
import java.util.Map;
import picocli.CommandLine.Command;

@Command(
        name = "sign-in",
        description = "Print a link that signs a browser in as you: once, within an hour. It takes an admin.",
        footer = {"%nExample:", "  fusebox sign-in"})
final class SignInCommand extends RemoteAction {
    @Override
    Exit run() throws InterruptedException {
        Reply<SignInLink> link = api().post(new Route("sign-in-links"), Map.of(), SignInLink.class);
        show(
                link,
                () -> out().println(ServerAccess.of(url, program().environment)
                                .addresses()
                                .get(0)
                        + link.value().path()));
        return Exit.OK;
    }
}
