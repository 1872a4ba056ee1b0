package dev.fusebox.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fusebox.cli.reply.Match;
import dev.fusebox.cli.reply.Scoped;
import dev.fusebox.internal.policy.Scope;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The circuits that an override or a reset is for. */
@SuppressWarnings("NullAway.Init")
final class ScopeOptions implements Scoped {
    @Parameters(
            paramLabel = "ENDPOINT",
            description = "An exact endpoint, or a prefix ending in *. Quote a * from the shell.")
    String endpoint;

    @Option(names = "--service", paramLabel = "NAME", description = "Only this caller.")
    @Nullable
    String service;

    @Option(names = "--instance", paramLabel = "NAME", description = "Only this instance.")
    @Nullable
    String instance;

    @Override
    public String endpoint() {
        return endpoint;
    }

    @Override
    public @Nullable String service() {
        return service;
    }

    @Override
    public @Nullable String instance() {
        return instance;
    }

    ObjectNode toJson() {
        ObjectNode fields = Output.JSON
                .createObjectNode()
                .put("endpoint", endpoint)
                .put("service", service)
                .put("instance", instance);
        fields.removeNulls();
        return fields;
    }

    Scope scope() {
        return new Scope(endpoint, service, instance);
    }

    /** A misspelt name is accepted, since instances may yet start, and would otherwise look like a job done. */
    void warnIfNothingMatches(RemoteAction command) throws InterruptedException {
        Reply<Match> match = command.api()
                .get(
                        new Route("matches")
                                .with("endpoint", endpoint)
                                .with("service", service)
                                .with("instance", instance),
                        Match.class);
        if (match.value().circuitCount() == 0) {
            command.say("No running instance has used " + Formats.scope(this)
                    + "; check the spelling with fusebox circuits.");
        }
    }
}
