package dev.fusebox.internal.failure;

import dev.fusebox.FailedResultException;

/** Tells the engine that no fallback method takes a result that was judged a failure, so the caller gets that result. */
public final class ResultDeclinedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public ResultDeclinedException(FailedResultException cause) {
        super(cause.getMessage(), cause, false, false);
    }
}
