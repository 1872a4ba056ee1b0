package dev.fusebox.controlplane.editing.policy;

/** Ends an apply that would do something other than its preview showed. */
final class StalePreviewException extends RuntimeException {
    private final transient Plan plan;

    StalePreviewException(Plan plan) {
        super(
                "Nothing was saved, since this would no longer do what its preview showed. Review the new preview.",
                null,
                false,
                false);
        this.plan = plan;
    }

    /** What it would do now. */
    Plan plan() {
        return plan;
    }
}
