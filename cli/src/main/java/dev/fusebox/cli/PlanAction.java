package dev.fusebox.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fusebox.Policy;
import dev.fusebox.cli.reply.Plan;
import dev.fusebox.files.SourceFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that compares policy files with the store. */
@SuppressWarnings("NullAway.Init")
abstract class PlanAction extends RemoteAction {
    @Parameters(
            arity = "1..*",
            paramLabel = "PATH",
            description = "Policy files, folders of them, or - for standard input.")
    List<Path> paths;

    @Option(names = "--prune", description = "Delete the policies that are not in the files.")
    boolean prune;

    @Option(
            names = "--service",
            paramLabel = "NAME",
            description = "Every policy in the files must be this service's, and only its own are pruned.")
    @Nullable
    String service;

    @Mixin
    MergeOption merge;

    ObjectNode request() {
        List<List<SourceFile>> layers = merge.layers(paths, program().in);
        // As when the command before it in a pipe has failed.
        if (layers.stream().flatMap(List::stream).allMatch(file -> file.text().isBlank())) {
            throw new CliException(Exit.REFUSED, "The input is empty. To mean no policy at all, write items: []");
        }
        List<Policy> policies = merge.policies(layers);
        return Output.JSON
                .createObjectNode()
                .put("prune", prune)
                .put("service", service)
                .putPOJO("items", policies.stream().map(Policy::toMap).toList());
    }

    void showPlan(Reply<Plan> plan) {
        show(
                plan,
                () -> out().print(plan.value().changes().stream()
                        .flatMap(PlanAction::lines)
                        .collect(Collectors.joining())));
        out().flush();
    }

    static Stream<String> lines(Plan.PlannedChange change) {
        List<String> details = new ArrayList<>(Differences.between(change.before(), change.after()));
        Plan.EndedCandidate ends = change.ends();
        if (ends != null) {
            details.add("This ends its " + ends.mode() + ", version " + ends.version() + " by " + ends.author() + ".");
        }
        String sign = change.before() == null ? "+ " : change.after() == null ? "- " : "~ ";
        return Stream.concat(
                        Stream.of(sign + change.name()), details.stream().map(line -> "    " + Table.printable(line)))
                .map(line -> line + System.lineSeparator());
    }

    void nameHandEdits(Plan plan) {
        for (Plan.PlannedChange change : plan.changes()) {
            Plan.HandEdit edit = change.overwrites();
            if (edit != null) {
                say(change.name() + " was " + (change.before() == null ? "deleted" : "edited") + " by hand, by "
                        + edit.author() + " at " + Formats.time(edit.time()) + " (version " + edit.version()
                        + "). The files undo that.");
            }
        }
    }

    /** The verbs are those for creating, changing and deleting. */
    void summarize(Plan plan, String lead, String... verbs) {
        long created = plan.changes().stream()
                .filter(change -> change.before() == null)
                .count();
        long deleted =
                plan.changes().stream().filter(change -> change.after() == null).count();
        long changed = plan.changes().size() - created - deleted;
        String unchanged = plan.unchanged() + " unchanged.";
        say(
                plan.changes().isEmpty()
                        ? "No changes; " + unchanged
                        : lead + created + " " + verbs[0] + ", " + changed + " " + verbs[1] + ", " + deleted + " "
                                + verbs[2] + "; " + unchanged);
        if (plan.others() > 0) {
            say(count(plan.others(), "policy that is", "policies that are")
                    + " not in the files will stay, without --prune.");
        }
    }

    Reply<Plan> diff(ObjectNode request) throws InterruptedException {
        return api().post(new Route("diffs"), request, Plan.class);
    }
}
