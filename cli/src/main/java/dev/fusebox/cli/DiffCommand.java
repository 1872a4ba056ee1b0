package dev.fusebox.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import picocli.CommandLine.Command;

@Command(
        name = "diff",
        description = "Show what an apply would change. The exit code is 5 if there is anything.",
        footer = {"%nExample:", "  fusebox diff policies/ --prune"})
final class DiffCommand extends PlanAction {
    @Override
    Exit run() throws InterruptedException {
        ObjectNode request = request();
        JsonNode plan = api().post(new Route("diffs"), request);
        showPlan(plan);
        nameHandEdits(plan);
        summarize(plan, "", "to create", "to change", "to delete");
        if (plan.path("changes").isEmpty()) {
            return Exit.OK;
        }
        say("To save exactly this, apply with --preview " + plan.path("preview").asText());
        return Exit.DIFFERENT;
    }
}
