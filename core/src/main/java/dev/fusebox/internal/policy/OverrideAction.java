package dev.fusebox.internal.policy;

/** What an override does. */
public enum OverrideAction {
    FORCE_OPEN,
    FORCE_CLOSE,
    NO_RETRIES,
    INJECT_FAILURE,
    INJECT_DELAY;

    /** Whether it decides in the breaker's place. One call obeys only one such override. */
    public boolean isForce() {
        return switch (this) {
            case FORCE_OPEN, FORCE_CLOSE -> true;
            case NO_RETRIES, INJECT_FAILURE, INJECT_DELAY -> false;
        };
    }

    public boolean isDrill() {
        return this == INJECT_FAILURE || this == INJECT_DELAY;
    }

    /** Whether it can apply to a share of the calls. */
    public boolean takesPercent() {
        return switch (this) {
            case FORCE_OPEN, INJECT_FAILURE, INJECT_DELAY -> true;
            case FORCE_CLOSE, NO_RETRIES -> false;
        };
    }
}
