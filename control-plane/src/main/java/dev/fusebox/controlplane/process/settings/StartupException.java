package dev.fusebox.controlplane.process.settings;

/** The server cannot start, for a reason that the user can mend. The message is all that they are shown. */
public final class StartupException extends RuntimeException {
    public StartupException(String message) {
        super(message);
    }

    public StartupException(String message, Throwable cause) {
        super(message, cause);
    }
}
