package dev.fusebox.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fusebox.cli.reply.NewToken;
import dev.fusebox.cli.reply.Token;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "token",
        description = "Make, list, confirm and revoke tokens. It takes an admin.",
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {
            TokenCommand.Create.class,
            TokenCommand.ListAll.class,
            TokenCommand.Confirm.class,
            TokenCommand.Revoke.class
        })
final class TokenCommand {
    private static final Route TOKENS = new Route("tokens");

    @Command(
            name = "create",
            description = "Make a token and print its secret, which is shown only this once.",
            footer = {"%nExample:", "  fusebox token create checkout-ci --role operator --service checkout --ttl 90d"})
    @SuppressWarnings("NullAway.Init")
    static final class Create extends RemoteAction {
        @Parameters(paramLabel = "NAME", description = "The author of what is done with it.")
        String name;

        @Option(
                names = "--role",
                required = true,
                paramLabel = "ROLE",
                description = "viewer, operator, admin or agent.")
        String role;

        @Option(
                names = "--service",
                paramLabel = "NAME",
                description = "Limit an operator or an agent to this service. It may be repeated.")
        @Nullable
        List<String> services;

        @Option(
                names = "--dependency",
                paramLabel = "NAME",
                description = "Limit an operator to every service's calls to this dependency. It may be repeated.")
        @Nullable
        List<String> dependencies;

        @Option(
                names = "--ttl",
                paramLabel = "DURATION",
                description = "How long until it expires. By default, it never does.")
        @Nullable
        String ttl;

        @Override
        Exit run() throws InterruptedException {
            ObjectNode request = Output.JSON
                    .createObjectNode()
                    .put("name", name)
                    .put("role", role)
                    .put("ttl", ttl)
                    .putPOJO("services", services);
            // An older server refuses the field, even as null.
            if (dependencies != null) {
                request.putPOJO("dependencies", dependencies);
            }
            Reply<NewToken> made = api().post(TOKENS, request, NewToken.class);
            show(made, () -> out().println(made.value().secret()));
            say("Made the " + role + " token " + name + ". Keep its secret: it is not shown again.");
            made.value()
                    .token()
                    .unknownServices()
                    .forEach(
                            service -> say("No agent or policy names the service " + service + "; is it spelt right?"));
            return Exit.OK;
        }
    }

    @Command(
            name = "list",
            description = "List the tokens.",
            footer = {"%nExample:", "  fusebox token list"})
    static final class ListAll extends RemoteAction {
        @Override
        Exit run() throws InterruptedException {
            Table<Token> table = new Table<Token>()
                    .column("NAME", Token::name)
                    .column("ROLE", Token::role)
                    .column("SERVICES", token -> Formats.team(token.services(), token.dependencies()))
                    .column("EXPIRES", token -> Formats.time(token.expiresAt()))
                    .column("LAST USED", token -> Formats.time(token.lastUsedAt()))
                    .column(
                            "AGENTS",
                            token -> token.usedBy().stream()
                                    .map(Token.TokenUse::service)
                                    .collect(Collectors.joining(", ")))
                    .column("STATE", token -> token.unconfirmed() ? "unconfirmed" : "")
                    .column("ID", Token::id);
            list(api().list(TOKENS, Token.class), table, "There is no token.");
            return Exit.OK;
        }
    }

    @SuppressWarnings("NullAway.Init")
    private abstract static class Named extends RemoteAction {
        @Parameters(paramLabel = "NAME", description = "Its name or its id.")
        String name;

        Route route() throws InterruptedException {
            List<String> ids = Reply.values(api().list(TOKENS, Token.class)).stream()
                    .filter(token -> token.name().equals(name) || token.id().equals(name))
                    .map(Token::id)
                    .toList();
            if (ids.size() != 1) {
                throw new CliException(
                        Exit.REFUSED,
                        (ids.isEmpty() ? "No token is named " : "Several tokens are named ") + name
                                + "; fusebox token list has their ids.");
            }
            return TOKENS.at(ids.get(0));
        }
    }

    @Command(
            name = "confirm",
            description = "Let a token that came back with a restore make changes again.",
            footer = {"%nExample:", "  fusebox token confirm checkout-ci"})
    static final class Confirm extends Named {
        @Override
        Exit run() throws InterruptedException {
            output.print(api().post(route().at("confirmation"), Map.of(), Token.class), out());
            say("Confirmed " + name + ".");
            return Exit.OK;
        }
    }

    @Command(
            name = "revoke",
            description = "Revoke a token, which ends its streams and sign-ins.",
            footer = {"%nExample:", "  fusebox token revoke checkout-ci"})
    static final class Revoke extends Named {
        @Override
        Exit run() throws InterruptedException {
            output.print(api().delete(route(), Token.class), out());
            say("Revoked " + name + ".");
            return Exit.OK;
        }
    }
}
