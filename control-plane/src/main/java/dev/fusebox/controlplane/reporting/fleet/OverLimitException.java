package dev.fusebox.controlplane.reporting.fleet;

/** An agent has sent more than it may, or this replica has no room for it. Its stream ends with this message. */
public final class OverLimitException extends RuntimeException {
    OverLimitException(String message) {
        super(message, null, false, false);
    }
}
