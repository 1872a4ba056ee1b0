package dev.fusebox.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fusebox.cli.reply.Plan;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "apply",
        description = "Save the policies in some files, all as one revision or none of them.",
        footer = {
            "%nExamples:",
            "  fusebox apply policies/ --prune --wait",
            "  fusebox apply --merge policies/ production.yaml",
            "  fusebox import application.yml --service checkout | fusebox apply -"
        })
@SuppressWarnings("NullAway.Init")
final class ApplyCommand extends PlanAction {
    @Option(
            names = "--overwrite",
            description = "Go on also where that undoes an edit made by hand since the last apply.")
    boolean overwrite;

    @Option(
            names = "--plan-id",
            paramLabel = "ID",
            description = "Save only if the changes are still those of the diff that printed this id.")
    @Nullable
    String planId;

    @Mixin
    WaitOptions waiting;

    @Mixin
    Confirmation confirmation;

    @Override
    Exit run() throws InterruptedException {
        ObjectNode request = request();
        if (planId != null) {
            checkPlanId(request);
            request.put("planId", planId);
        }
        Reply<Plan> reply = save(request);
        Plan plan = reply.value();
        nameHandEdits(plan);
        showPlan(reply);
        summarize(plan, "Saved as revision " + plan.revision() + ": ", "created", "changed", "deleted");
        return plan.changes().isEmpty() ? waiting.forAll(service, this) : waiting.forChange(plan.revision(), this);
    }

    private void checkPlanId(ObjectNode request) throws InterruptedException {
        Reply<Plan> now = diff(request);
        String id = now.value().planId();
        if (!Objects.equals(id, planId)) {
            showPlan(now);
            nameHandEdits(now.value());
            throw new CliException(
                    Exit.REFUSED,
                    "Nothing was saved, since the changes are no longer those of that diff. To save these, use --plan-id "
                            + id + ".");
        }
    }

    private Reply<Plan> save(ObjectNode request) throws InterruptedException {
        try {
            return api().post(new Route("applies"), request.put("overwrite", overwrite), Plan.class);
        } catch (CliException refused) {
            if (refused.exit != Exit.WOULD_OVERWRITE) {
                throw refused;
            }
            Reply<Plan> plan = diff(request);
            nameHandEdits(plan.value());
            showPlan(plan);
            throw new CliException(
                    Exit.WOULD_OVERWRITE,
                    "Nothing was saved. Copy the edits into the files, or run this again with --overwrite.");
        }
    }
}
