package dev.fusebox.controlplane.platform.api;

import jakarta.ws.rs.core.Response.Status;

/** Ends a request with a {@link Problem}, and rolls back its transaction. */
public final class ProblemException extends RuntimeException {
    private final transient Problem problem;

    public ProblemException(Status status, String detail) {
        this(Problem.of(status.getStatusCode(), detail, null));
    }

    public ProblemException(Status status, String detail, String field) {
        this(Problem.of(status.getStatusCode(), detail, field));
    }

    ProblemException(Problem problem) {
        super(problem.detail(), null, false, false);
        this.problem = problem;
    }

    public static ProblemException databaseDown() {
        return new ProblemException(
                Status.SERVICE_UNAVAILABLE,
                "The database is unavailable. Agents keep running on what they have; try again shortly.");
    }

    Problem problem() {
        return problem;
    }
}
