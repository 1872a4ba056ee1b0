package dev.fusebox.internal.adaptive;

/**
 * The successes of one permit's holders. Only the holder writes it, so that a call needs no atomic step. The limit reads it without
 * a lock, and may be one call out.
 */
public final class PermitSamples extends Samples {
    /** Which window the samples belong to. */
    int window;

    /** When its latest success began and ended. */
    long lastStart;

    long lastSuccess;

    private final AdaptiveLimit limit;

    PermitSamples(AdaptiveLimit limit) {
        this.limit = limit;
    }

    @SuppressWarnings("ReferenceEquality")
    public boolean areFor(AdaptiveLimit other) {
        return limit == other;
    }
}
