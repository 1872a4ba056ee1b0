package dev.fusebox;

import org.jspecify.annotations.Nullable;

/** What a fallback is given when the call threw nothing, but {@link Guard#onResult} judged its result a failure. */
public final class FailedResultException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient @Nullable Object result;

    public FailedResultException(String endpoint, @Nullable Object result) {
        super("The result of " + endpoint + " was judged a failure", null, false, false);
        this.result = result;
    }

    /** The result. If it is {@link AutoCloseable}, it is closed after the fallback, unless the fallback returns it. */
    public @Nullable Object result() {
        return result;
    }
}
