package dev.fusebox.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fusebox.internal.policy.Scope;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The circuits that an order is for. */
@SuppressWarnings("NullAway.Init")
final class ScopeOptions {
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
        JsonNode match = command.api()
                .get(new Route("matches")
                        .with("endpoint", endpoint)
                        .with("service", service)
                        .with("instance", instance));
        if (match.path("circuitCount").asInt() == 0) {
            command.say("No running instance has used " + Formats.scope(toJson())
                    + "; check the spelling with fusebox circuits.");
        }
    }
}
