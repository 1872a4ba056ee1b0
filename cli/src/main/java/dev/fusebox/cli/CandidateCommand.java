package dev.fusebox.cli;

import dev.fusebox.cli.reply.Candidate;
import dev.fusebox.cli.reply.Ended;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "candidate",
        description = "Try a draft of a policy on the fleet, as a shadow or a canary.",
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {
            CandidateCommand.ListAll.class,
            CompareCommand.class,
            CandidateCommand.Shadow.class,
            CandidateCommand.Canary.class,
            CandidateCommand.Change.class,
            CandidateCommand.Promote.class,
            CandidateCommand.Abort.class
        })
final class CandidateCommand {
    static final Route CANDIDATES = new Route("candidates");

    abstract static class Step extends ChangeAction {
        Exit done(Reply<Ended> answer, String verb) throws InterruptedException {
            output.print(answer, out());
            say(verb + " the candidate of " + answer.value().name() + ".");
            return waiting.forChange(answer.value().revision(), this);
        }
    }

    @SuppressWarnings("NullAway.Init")
    private abstract static class Named extends Step {
        @Parameters(paramLabel = "NAME", description = "The policy's name.")
        String name;
    }

    @Command(
            name = "list",
            description = "List the shadows and canaries.",
            footer = {"%nExample:", "  fusebox candidate list"})
    static final class ListAll extends RemoteAction {
        @Override
        Exit run() throws InterruptedException {
            Table<Candidate> table = new Table<Candidate>()
                    .column("POLICY", Candidate::name)
                    .column("VERSION", Candidate::version)
                    .column("MODE", Candidate::mode)
                    .column("SHARE", candidate -> Formats.number(candidate.percent(), "%"))
                    .column("STARTED", candidate -> Formats.time(candidate.startedAt()))
                    .column("BY", Candidate::author);
            list(api().list(CANDIDATES, Candidate.class), table, "There is no shadow and no canary.");
            return Exit.OK;
        }
    }

    @Command(
            name = "shadow",
            description = "Run a draft's breaker beside the live one. It rejects nothing.",
            footer = {"%nExample:", "  fusebox candidate shadow payments.yaml"})
    @SuppressWarnings("NullAway.Init")
    static final class Shadow extends Step {
        @Mixin
        DraftFile draft;

        @Override
        Exit run() throws InterruptedException {
            return done(
                    api().post(CANDIDATES, draft.request(program().in).put("mode", "shadow"), Ended.class), "Started");
        }
    }

    @Command(
            name = "canary",
            description = "Run a draft, or a new policy, on some of the instances.",
            footer = {"%nExample:", "  fusebox candidate canary payments.yaml --percent 10 --auto-abort"})
    @SuppressWarnings("NullAway.Init")
    static final class Canary extends Step {
        @Mixin
        DraftFile draft;

        @Mixin
        AudienceOptions audience;

        @Override
        Exit run() throws InterruptedException {
            return done(
                    api().post(
                                    CANDIDATES,
                                    audience.addTo(draft.request(program().in).put("mode", "canary")),
                                    Ended.class),
                    "Started");
        }
    }

    @Command(
            name = "change",
            description = "Change which instances run a canary, or turn a shadow into one.",
            footer = {"%nExample:", "  fusebox candidate change payments --percent 50"})
    @SuppressWarnings("NullAway.Init")
    static final class Change extends Named {
        @Mixin
        AudienceOptions audience;

        @Override
        Exit run() throws InterruptedException {
            return done(
                    api().patch(CANDIDATES.at(name), audience.addTo(Output.JSON.createObjectNode()), Ended.class),
                    "Changed");
        }
    }

    @Command(
            name = "promote",
            description = "Save it as the policy's next version, for every instance.",
            footer = {"%nExample:", "  fusebox candidate promote payments --wait"})
    static final class Promote extends Named {
        @Override
        Exit run() throws InterruptedException {
            return done(api().post(CANDIDATES.at(name).at("promotion"), Map.of(), Ended.class), "Promoted");
        }
    }

    @Command(
            name = "abort",
            description = "Discard a shadow, or abort a canary.",
            footer = {"%nExample:", "  fusebox candidate abort payments --reason 'Too eager'"})
    static final class Abort extends Named {
        @Option(names = "--reason", paramLabel = "TEXT", description = "For the timeline.")
        @Nullable
        String reason;

        @Override
        Exit run() throws InterruptedException {
            return done(api().delete(CANDIDATES.at(name).with("reason", reason), Ended.class), "Ended");
        }
    }
}
