package dev.fusebox.cli;

import dev.fusebox.cli.reply.Plan;
import picocli.CommandLine.Command;

@Command(
        name = "diff",
        description = "Show what an apply would change. The exit code is 5 if there is anything.",
        footer = {"%nExample:", "  fusebox diff policies/ --prune"})
final class DiffCommand extends PlanAction {
    @Override
    Exit run() throws InterruptedException {
        Reply<Plan> reply = diff(request());
        Plan plan = reply.value();
        showPlan(reply);
        nameHandEdits(plan);
        summarize(plan, "", "to create", "to change", "to delete");
        if (plan.changes().isEmpty()) {
            return Exit.OK;
        }
        say("To save exactly this, apply with --plan-id " + plan.planId());
        return Exit.DIFFERENT;
    }
}
