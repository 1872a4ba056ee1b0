package dev.fusebox.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fusebox.Policy;
import dev.fusebox.files.PolicyFiles;
import dev.fusebox.files.SourceFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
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

    ObjectNode request() {
        List<SourceFile> files = Sources.read(paths, true, program().in);
        // As when the command before it in a pipe has failed.
        if (files.stream().allMatch(file -> file.text().isBlank())) {
            throw new CliException(Exit.REFUSED, "The input is empty. To mean no policy at all, write items: []");
        }
        List<Policy> policies = PolicyFiles.read(files);
        ObjectNode request = Output.JSON.createObjectNode().put("prune", prune).put("service", service);
        return request.set(
                "items",
                Output.JSON.valueToTree(policies.stream().map(Policy::toMap).toList()));
    }

    void showPlan(JsonNode plan) {
        show(
                plan,
                () -> out().print(plan.path("changes")
                        .valueStream()
                        .flatMap(PlanAction::lines)
                        .collect(Collectors.joining())));
        out().flush();
    }

    private static Stream<String> lines(JsonNode change) {
        List<String> details = new ArrayList<>(Differences.between(change.path("before"), change.path("after")));
        JsonNode ends = change.path("ends");
        if (ends.isObject()) {
            details.add("This ends its " + ends.path("mode").asText() + ", version "
                    + ends.path("version").asText() + " by "
                    + ends.path("author").asText() + ".");
        }
        String sign = !change.has("before") ? "+ " : change.has("after") ? "~ " : "- ";
        return Stream.concat(
                        Stream.of(sign + change.path("name").asText()),
                        details.stream().map(line -> "    " + Table.printable(line)))
                .map(line -> line + System.lineSeparator());
    }

    void nameHandEdits(JsonNode plan) {
        List<JsonNode> edited = plan.path("changes")
                .valueStream()
                .filter(change -> change.has("overwrites"))
                .toList();
        for (JsonNode change : edited) {
            JsonNode edit = change.path("overwrites");
            say(change.path("name").asText() + " was " + (change.has("before") ? "edited" : "deleted")
                    + " by hand, by " + edit.path("author").asText() + " at "
                    + Formats.time(edit.path("time")) + " (version "
                    + edit.path("version").asText() + "). The files undo that.");
        }
    }

    /** The verbs are those for creating, changing and deleting. */
    void summarize(JsonNode plan, String lead, String... verbs) {
        long created = plan.path("changes")
                .valueStream()
                .filter(change -> !change.has("before"))
                .count();
        long deleted = plan.path("changes")
                .valueStream()
                .filter(change -> !change.has("after"))
                .count();
        long changed = plan.path("changes").size() - created - deleted;
        String unchanged = plan.path("unchanged").asInt() + " unchanged.";
        say(
                plan.path("changes").isEmpty()
                        ? "No changes; " + unchanged
                        : lead + created + " " + verbs[0] + ", " + changed + " " + verbs[1] + ", " + deleted + " "
                                + verbs[2] + "; " + unchanged);
        if (plan.path("others").asInt() > 0) {
            say(count(plan.path("others").asInt(), "policy that is", "policies that are")
                    + " not in the files will stay, without --prune.");
        }
    }
}
