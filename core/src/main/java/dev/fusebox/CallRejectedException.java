package dev.fusebox;

/** The call was not made. A rejection is never retried. It has no stack trace, so that rejecting costs almost nothing. */
public abstract class CallRejectedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String endpoint;

    CallRejectedException(String endpoint, String message) {
        super(message, null, true, false);
        this.endpoint = endpoint;
    }

    public String endpoint() {
        return endpoint;
    }
}
