package dev.fusebox.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fusebox.cli.reply.OverrideOrder;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The commands that start an override. Each is named after its action. */
@SuppressWarnings("NullAway.Init")
abstract class OverrideCommand extends ChangeAction {
    private abstract static class WithPercent extends OverrideCommand {
        @Option(names = "--percent", paramLabel = "N", description = "Apply it to only this share of the calls.")
        @Nullable
        Double percent;

        @Override
        ObjectNode request() {
            return super.request().put("percent", percent);
        }
    }

    @Command(
            name = "force-open",
            description = "Reject the calls to an endpoint, or a share of them.",
            footer = {
                "%nExamples:",
                "  fusebox force-open 'payments/*' --reason 'Provider outage' --ttl 15m --wait",
                "  fusebox force-open payments/charge --service checkout --percent 10 --reason Shedding"
            })
    static final class ForceOpen extends WithPercent {}

    @Command(
            name = "force-close",
            description = "Let calls through whatever an endpoint's breaker says.",
            footer = {"%nExample:", "  fusebox force-close payments/refund --reason 'False alarm' --ttl 1h"})
    static final class ForceClose extends OverrideCommand {}

    @Command(
            name = "no-retries",
            description = "Stop the retries of calls to an endpoint.",
            footer = {"%nExample:", "  fusebox no-retries 'search/*' --reason Overloaded"})
    static final class NoRetries extends OverrideCommand {}

    @Command(
            name = "inject-failure",
            description = "Start a drill that fails calls to an endpoint, without making them.",
            footer = {
                "%nExample:",
                "  fusebox inject-failure recommendations/list --percent 20 --ttl 5m --reason 'Fallback test'"
            })
    static final class InjectFailure extends WithPercent {}

    @Command(
            name = "inject-delay",
            description = "Start a drill that delays calls to an endpoint.",
            footer = {
                "%nExample:",
                "  fusebox inject-delay 'payments/*' --delay 3s --instance checkout-1 --reason 'Timeout test'"
            })
    static final class InjectDelay extends WithPercent {
        @Option(
                names = "--delay",
                required = true,
                paramLabel = "DURATION",
                description = "How long a call is held back.")
        String delay;

        @Override
        ObjectNode request() {
            return super.request().put("delay", delay);
        }
    }

    @Mixin
    ScopeOptions target;

    @Option(names = "--reason", required = true, paramLabel = "TEXT", description = "Why, for whoever looks next.")
    String reason;

    @Option(
            names = "--ttl",
            paramLabel = "DURATION",
            description = "How long until it ends by itself: 30m by default. Except for a drill, it may be unlimited.")
    @Nullable
    String ttl;

    ObjectNode request() {
        return target.toJson().put("action", spec.name()).put("reason", reason).put("ttl", ttl);
    }

    @Override
    Exit run() throws InterruptedException {
        Reply<OverrideOrder> reply = api().post(new Route("overrides"), request(), OverrideOrder.class);
        OverrideOrder override = reply.value();
        show(reply, () -> out().println(override.id()));
        say("Saved " + Formats.override(override) + ", until " + OverridesCommand.end(override) + ".");
        OverridesCommand.sayIfOutranked(override, this);
        target.warnIfNothingMatches(this);
        return waiting.forChange(override.revision(), this);
    }
}
