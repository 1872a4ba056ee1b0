package dev.fusebox.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fusebox.internal.policy.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "release",
        description = "End an override, by its id, or all that have exactly this endpoint, service and instance.",
        footer = {
            "%nExamples:",
            "  fusebox release 'payments/*' --reason Recovered --wait",
            "  fusebox release payments/charge --service checkout"
        })
@SuppressWarnings("NullAway.Init")
final class ReleaseCommand extends RemoteAction {
    @Mixin
    ScopeOptions target;

    @Option(names = "--reason", paramLabel = "TEXT", description = "Why, for the timeline.")
    @Nullable
    String reason;

    @Mixin
    WaitOptions waiting;

    @Override
    Exit run() throws InterruptedException {
        List<JsonNode> released = new ArrayList<>();
        for (JsonNode override : api().list(new Route("overrides"))) {
            String id = override.path("id").asText();
            if (id.equals(target.endpoint) || scopeOf(override).equals(target.scope())) {
                released.add(api().delete(new Route("overrides").at(id).with("reason", reason)));
                say("Released " + Formats.action(override) + " of " + Formats.scope(override) + ".");
            }
        }
        nameWhatRemains(released.isEmpty() ? target.scope() : scopeOf(released.get(0)));
        if (released.isEmpty()) {
            throw new CliException(
                    Exit.REFUSED,
                    "No override has the id or is on exactly " + Formats.scope(target.toJson())
                            + "; see fusebox overrides.");
        }
        output.print(Map.of("items", released), out());
        return waiting.forChange(released.get(released.size() - 1), this);
    }

    /** Lists them afresh, since a release can put an outranked override in force. */
    private void nameWhatRemains(Scope scope) throws InterruptedException {
        for (JsonNode override : api().list(new Route("overrides"))) {
            if (scopeOf(override).sharesEndpointWith(scope)) {
                boolean outranked = override.at("/standing/state").asText().equals("outranked");
                say((outranked ? "Still there, but outranked: " : "Still in force: ") + Formats.action(override)
                        + " of "
                        + Formats.scope(override) + ", with the id "
                        + override.path("id").asText() + ".");
            }
        }
    }

    private static Scope scopeOf(JsonNode override) {
        return new Scope(
                override.path("endpoint").asText(),
                override.path("service").textValue(),
                override.path("instance").textValue());
    }
}
