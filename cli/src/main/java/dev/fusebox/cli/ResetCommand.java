package dev.fusebox.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "reset",
        description = "Close the breakers of the instances that are connected now, and empty their windows.",
        footer = {"%nExample:", "  fusebox reset payments/charge --reason 'Fixed by a deploy' --wait"})
@SuppressWarnings("NullAway.Init")
final class ResetCommand extends RemoteAction {
    /** One time that one breaker has not been closed. */
    private record Spell(String service, String endpoint, String instance, String since) {}

    @Mixin
    ScopeOptions target;

    @Option(names = "--reason", paramLabel = "TEXT", description = "Why, for the timeline.")
    @Nullable
    String reason;

    @Mixin
    WaitOptions waiting;

    /** Agents do not acknowledge a reset, so it is followed by the breakers that it has to close. */
    @Override
    Exit run() throws InterruptedException {
        Set<Spell> before = waiting.isWanted() ? spells() : Set.of();
        JsonNode reset = api().post(new Route("resets"), target.toJson().put("reason", reason));
        output.print(reset, out());
        say("Sent a reset for " + Formats.scope(reset) + ".");
        for (JsonNode override : reset.path("forcedOpenBy")) {
            say("A reset does not lift the " + Formats.action(override) + " of " + Formats.scope(override)
                    + "; to end it, run fusebox release " + override.path("id").asText() + ".");
        }
        target.warnIfNothingMatches(this);
        return waiting.until(
                () -> {
                    List<String> left = spells().stream()
                            .filter(before::contains)
                            .map(spell -> spell.endpoint() + " in " + spell.service() + " on " + spell.instance()
                                    + ": not closed")
                            .toList();
                    String sentence = "Closed " + (before.size() - left.size()) + " of "
                            + count(before.size(), "breaker that was not.", "breakers that were not.");
                    return new WaitOptions.Progress(sentence, left.isEmpty(), left.isEmpty(), left);
                },
                this);
    }

    private Set<Spell> spells() throws InterruptedException {
        Set<Spell> spells = new LinkedHashSet<>();
        for (JsonNode circuit : api().list(new Route("circuits").with("service", target.service))) {
            String service = circuit.path("service").asText();
            String endpoint = circuit.path("endpoint").asText();
            if (circuit.has("since") && target.scope().matchesEndpoint(endpoint)) {
                for (JsonNode breaker : api().list(
                                new Route("breakers").with("service", service).with("endpoint", endpoint))) {
                    String instance = breaker.path("instance").asText();
                    if (breaker.has("since")
                            && !breaker.path("state").asText().equals("unknown")
                            && target.scope().reaches(service, instance)) {
                        spells.add(new Spell(
                                service,
                                endpoint,
                                instance,
                                breaker.path("since").asText()));
                    }
                }
            }
        }
        return spells;
    }
}
