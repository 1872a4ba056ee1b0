package dev.fusebox.cli;

import dev.fusebox.cli.reply.OverrideOrder;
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
        List<Reply<OverrideOrder>> released = new ArrayList<>();
        for (OverrideOrder override : listOverrides()) {
            if (override.id().equals(target.endpoint) || override.scope().equals(target.scope())) {
                released.add(api().delete(
                                new Route("overrides").at(override.id()).with("reason", reason), OverrideOrder.class));
                say("Released " + Formats.override(override) + ".");
            }
        }
        nameWhatRemains(
                released.isEmpty() ? target.scope() : released.get(0).value().scope());
        if (released.isEmpty()) {
            throw new CliException(
                    Exit.REFUSED,
                    "No override has the id or is on exactly " + Formats.scope(target) + "; see fusebox overrides.");
        }
        output.print(Map.of("items", released), out());
        return waiting.forChange(released.get(released.size() - 1).value().revision(), this);
    }

    /** Lists them afresh, since a release can put an outranked override in force. */
    private void nameWhatRemains(Scope scope) throws InterruptedException {
        for (OverrideOrder override : listOverrides()) {
            if (override.scope().sharesEndpointWith(scope)) {
                say((override.state().equals("outranked") ? "Still there, but outranked: " : "Still in force: ")
                        + Formats.override(override) + ", with the id " + override.id() + ".");
            }
        }
    }

    private List<OverrideOrder> listOverrides() throws InterruptedException {
        return Reply.values(api().list(new Route("overrides"), OverrideOrder.class));
    }
}
