package dev.fusebox;

import org.jspecify.annotations.Nullable;

/** The policy's timeout passed. The cause, if any, is what the call threw once it was cut short. */
public final class CallTimeoutException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String endpoint;

    public CallTimeoutException(String endpoint, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.endpoint = endpoint;
    }

    public String endpoint() {
        return endpoint;
    }
}
