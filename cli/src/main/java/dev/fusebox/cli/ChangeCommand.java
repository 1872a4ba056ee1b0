package dev.fusebox.cli;

import dev.fusebox.cli.reply.Candidate;
import dev.fusebox.cli.reply.ChangeRequest;
import dev.fusebox.cli.reply.ChangeReview;
import dev.fusebox.cli.reply.Plan;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "change",
        description = "Review, approve and reject the changes that wait for a second person.",
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {
            ChangeCommand.ListAll.class,
            ChangeCommand.Show.class,
            ChangeCommand.Approve.class,
            ChangeCommand.Reject.class
        })
final class ChangeCommand {
    private static final Route REQUESTS = new Route("change-requests");

    @Command(
            name = "list",
            description = "List the changes that wait.",
            footer = {"%nExample:", "  fusebox change list"})
    static final class ListAll extends RemoteAction {
        @Option(names = "--all", description = "Also those of the last 90 days that no longer wait.")
        boolean all;

        @Override
        Exit run() throws InterruptedException {
            Table<ChangeRequest> table = new Table<ChangeRequest>()
                    .column("NUMBER", ChangeRequest::number)
                    .column("STATUS", ChangeRequest::status)
                    .column("ASKED", request -> Formats.time(request.createdAt()))
                    .column("BY", ChangeRequest::author)
                    .column("DECIDED BY", ChangeRequest::decidedBy)
                    .column("CHANGE", ChangeRequest::summary);
            list(
                    api().list(REQUESTS.with("status", all ? null : "pending"), ChangeRequest.class),
                    table,
                    "No change waits.");
            return Exit.OK;
        }
    }

    @SuppressWarnings("NullAway.Init")
    private abstract static class Numbered extends RemoteAction {
        @Parameters(paramLabel = "NUMBER", description = "The change request.")
        String number;
    }

    @Command(
            name = "show",
            description = "Show what a change would do, and the calls that it would reach.",
            footer = {"%nExample:", "  fusebox change show 12"})
    static final class Show extends Numbered {
        @Override
        Exit run() throws InterruptedException {
            Reply<ChangeReview> review = api().get(REQUESTS.at(number), ChangeReview.class);
            show(review, () -> print(review.value()));
            Stream.of(
                            review.value().whyNotApprovable(),
                            review.value().request().reason())
                    .filter(Objects::nonNull)
                    .forEach(this::say);
            warnOfCandidates(review.value());
            return Exit.OK;
        }

        /** Saving a policy ends its shadow or canary. */
        private void warnOfCandidates(ChangeReview review) throws InterruptedException {
            ChangeRequest request = review.request();
            if (!request.status().equals("pending")
                    || !List.of("edit", "apply", "adoption").contains(request.kind())) {
                return;
            }
            List<String> names = review.changes().stream()
                    .map(ChangeReview.ProposedChange::name)
                    .toList();
            for (Reply<Candidate> listed : api().list(CandidateCommand.CANDIDATES, Candidate.class)) {
                Candidate candidate = listed.value();
                if (names.contains(candidate.name())) {
                    say("Approving it also ends the " + candidate.mode() + " of " + candidate.name() + ", which "
                            + candidate.author() + " started.");
                }
            }
        }

        private void print(ChangeReview review) {
            ChangeRequest request = review.request();
            out().println(Table.printable(
                    request.summary() + ", by " + request.author() + " at " + Formats.time(request.createdAt())));
            review.changes().stream()
                    .map(change -> new Plan.PlannedChange(change.name(), change.before(), change.after(), null, null))
                    .flatMap(PlanAction::lines)
                    .forEach(out()::print);
            ChangeReview.Reach reach = review.reach();
            if (reach.circuitCount() == 0) {
                out().println("It matches no call that has been seen.");
                return;
            }
            out().println("It reaches " + count(reach.circuitCount(), "circuit", "circuits") + ", with about "
                    + Formats.number(reach.callsPerSecond(), " calls a second."));
            out().println("    services: " + some(reach.services(), reach.serviceCount()));
            out().println("    endpoints: " + some(reach.endpoints(), reach.endpointCount()));
        }

        private static String some(List<String> names, int total) {
            return Table.printable(String.join(", ", names))
                    + (total > names.size() ? " and " + (total - names.size()) + " more" : "");
        }
    }

    @Command(
            name = "approve",
            description = "Approve somebody else's change, which makes it.",
            footer = {"%nExample:", "  fusebox change approve 12 --wait"})
    @SuppressWarnings("NullAway.Init")
    static final class Approve extends ChangeAction {
        @Parameters(paramLabel = "NUMBER", description = "The change request.")
        String number;

        @Override
        Exit run() throws InterruptedException {
            Reply<ChangeRequest> approved =
                    api().post(REQUESTS.at(number).at("approval"), Map.of(), ChangeRequest.class);
            output.print(approved, out());
            long revision = Objects.requireNonNull(approved.value().revision());
            say("Approved, and saved as revision " + revision + ": "
                    + approved.value().summary() + ".");
            return waiting.forChange(revision, this);
        }
    }

    @Command(
            name = "reject",
            description = "Reject a change, or withdraw your own.",
            footer = {"%nExample:", "  fusebox change reject 12 --reason 'Too strict for search'"})
    static final class Reject extends Numbered {
        @Option(names = "--reason", paramLabel = "TEXT", description = "For its author, and the timeline.")
        @Nullable
        String reason;

        @Override
        Exit run() throws InterruptedException {
            Object body = Output.JSON.createObjectNode().put("reason", reason);
            Reply<ChangeRequest> rejected = api().post(REQUESTS.at(number).at("rejection"), body, ChangeRequest.class);
            output.print(rejected, out());
            say("Rejected: " + rejected.value().summary() + ".");
            return Exit.OK;
        }
    }
}
