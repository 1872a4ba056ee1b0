package dev.fusebox.controlplane.process.backup;

/** A backup or a restore was refused, or failed. The message is one sentence, and all that the user is shown. */
public final class BackupException extends RuntimeException {
    BackupException(String message) {
        super(message);
    }

    /** Continues with the first line of what the cause says. */
    BackupException(String opening, Exception cause) {
        super(opening + ": " + firstLine(cause), cause);
    }

    private static String firstLine(Exception cause) {
        return String.valueOf(cause.getMessage()).lines().findFirst().orElse("");
    }
}
