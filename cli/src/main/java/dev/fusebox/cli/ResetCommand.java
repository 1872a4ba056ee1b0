package dev.fusebox.cli;

import dev.fusebox.cli.reply.Circuit;
import dev.fusebox.cli.reply.InstanceBreaker;
import dev.fusebox.cli.reply.OverrideOrder;
import dev.fusebox.cli.reply.SentReset;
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
        Reply<SentReset> reset =
                api().post(new Route("resets"), target.toJson().put("reason", reason), SentReset.class);
        output.print(reset, out());
        say("Sent a reset for " + Formats.scope(reset.value()) + ".");
        for (OverrideOrder override : reset.value().forcedOpenBy()) {
            say("A reset does not lift the " + Formats.override(override) + "; to end it, run fusebox release "
                    + override.id() + ".");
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
        for (Circuit circuit :
                Reply.values(api().list(new Route("circuits").with("service", target.service), Circuit.class))) {
            if (circuit.since() != null && target.scope().matchesEndpoint(circuit.endpoint())) {
                Route breakers =
                        new Route("breakers").with("service", circuit.service()).with("endpoint", circuit.endpoint());
                for (InstanceBreaker breaker : Reply.values(api().list(breakers, InstanceBreaker.class))) {
                    if (breaker.since() != null
                            && !breaker.state().equals("unknown")
                            && target.scope().reaches(circuit.service(), breaker.instance())) {
                        spells.add(
                                new Spell(circuit.service(), circuit.endpoint(), breaker.instance(), breaker.since()));
                    }
                }
            }
        }
        return spells;
    }
}
