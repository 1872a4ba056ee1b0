package dev.fusebox.controlplane.access.approval;

import dev.fusebox.controlplane.editing.policy.PolicyOperation;
import dev.fusebox.controlplane.editing.policy.ProposedChange;
import dev.fusebox.controlplane.platform.api.NumberWording;
import java.util.List;
import java.util.stream.Collectors;

/** Says in one line what a change request asks for. */
final class ChangeSummary {
    private static final int NAMED = 5;

    private ChangeSummary() {}

    static String of(PolicyOperation operation, List<ProposedChange> changes) {
        String name = changes.get(0).name();
        return switch (operation.kind()) {
            case EDIT, ROLLBACK ->
                changes.size() == 1 ? verb(changes.get(0)) + " policy " + name : "Edit " + names(changes);
            case APPLY -> "Apply " + names(changes);
            case CANARY_START -> "Start a canary of policy " + name + audience(operation);
            case CANARY_CHANGE -> "Change the canary of policy " + name + audience(operation);
            case PROMOTION -> "Promote the draft of policy " + name + " to every instance";
            case ADOPTION ->
                "Take " + names(changes) + " from diverged agents. "
                        + operation.arguments().get(PolicyOperation.OVERRIDES);
        };
    }

    private static String verb(ProposedChange change) {
        return change.before() == null ? "Create" : change.after() == null ? "Delete" : "Edit";
    }

    private static String names(List<ProposedChange> changes) {
        return (changes.size() == 1 ? "policy " : "policies ")
                + changes.stream().limit(NAMED).map(ProposedChange::name).collect(Collectors.joining(", "))
                + (changes.size() > NAMED ? " and " + NumberWording.count(changes.size() - NAMED, "other") : "");
    }

    /** Such as " (labels {zone=east}, percent 10)". */
    private static String audience(PolicyOperation operation) {
        return operation.arguments().entrySet().stream()
                .map(field -> field.getKey() + " " + field.getValue())
                .collect(Collectors.joining(", ", " (", ")"));
    }
}
