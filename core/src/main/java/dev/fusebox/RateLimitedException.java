package dev.fusebox;

import java.time.Duration;

/** The call was not made, because the rate limit had no turn for it within {@code maxWait}. */
public final class RateLimitedException extends CallRejectedException {
    private static final long serialVersionUID = 1;

    private final Duration retryAfter;

    public RateLimitedException(String endpoint, String message, Duration retryAfter) {
        super(endpoint, message);
        this.retryAfter = retryAfter;
    }

    /** How long until a turn is expected to be free. It is not reserved, so another call may take it. */
    public Duration retryAfter() {
        return retryAfter;
    }
}
