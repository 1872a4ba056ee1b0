package dev.fusebox.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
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
            "  fusebox import application.yml --service checkout | fusebox apply -"
        })
@SuppressWarnings("NullAway.Init")
final class ApplyCommand extends PlanAction {
    @Option(
            names = "--overwrite",
            description = "Go on also where that undoes an edit made by hand since the last apply.")
    boolean overwrite;

    @Option(
            names = "--preview",
            paramLabel = "ID",
            description = "Save only if the changes are still those of the diff that printed this id.")
    @Nullable
    String preview;

    @Mixin
    WaitOptions waiting;

    @Mixin
    Confirmation confirmation;

    @Override
    Exit run() throws InterruptedException {
        ObjectNode request = request();
        if (preview != null) {
            checkPreview(request);
            request.put("preview", preview);
        }
        JsonNode plan = save(request);
        nameHandEdits(plan);
        showPlan(plan);
        summarize(plan, "Saved as revision " + plan.path("revision").asText() + ": ", "created", "changed", "deleted");
        return plan.path("changes").isEmpty() ? waiting.forAll(service, this) : waiting.forChange(plan, this);
    }

    private void checkPreview(ObjectNode request) throws InterruptedException {
        JsonNode now = api().post(new Route("diffs"), request);
        String id = now.path("preview").asText();
        if (!id.equals(preview)) {
            showPlan(now);
            nameHandEdits(now);
            throw new CliException(
                    Exit.REFUSED,
                    "Nothing was saved, since the changes are no longer those of that diff. To save these, use --preview "
                            + id + ".");
        }
    }

    private JsonNode save(ObjectNode request) throws InterruptedException {
        try {
            return api().post(new Route("applies"), request.put("overwrite", overwrite));
        } catch (CliException refused) {
            if (refused.exit != Exit.WOULD_OVERWRITE) {
                throw refused;
            }
            JsonNode plan = api().post(new Route("diffs"), request);
            nameHandEdits(plan);
            showPlan(plan);
            throw new CliException(
                    Exit.WOULD_OVERWRITE,
                    "Nothing was saved. Copy the edits into the files, or run this again with --overwrite.");
        }
    }
}
