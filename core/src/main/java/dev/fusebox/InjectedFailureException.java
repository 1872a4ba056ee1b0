package dev.fusebox;

/**
 * An operator's drill has failed the attempt, and the dependency was not called. It always counts as a failure, and may be retried. An
 * adapter throws what its client does for a broken connection, with this as the cause.
 */
public final class InjectedFailureException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String endpoint;

    public InjectedFailureException(String endpoint, String message) {
        super(message);
        this.endpoint = endpoint;
    }

    public String endpoint() {
        return endpoint;
    }
}
