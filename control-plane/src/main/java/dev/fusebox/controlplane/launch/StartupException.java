package dev.fusebox.controlplane.launch;

/** The server cannot start, for a reason that the user can mend. The message is all that they are shown. */
final class StartupException extends RuntimeException {
    StartupException(String message) {
        super(message);
    }

    StartupException(String message, Throwable cause) {
        super(message, cause);
    }
}
