package dev.fusebox.cli;

/** The exit codes. Scripts rely on them, so none ever changes its meaning. */
enum Exit {
    OK(0, "Done"),
    REFUSED(1, "A file or a request is not valid, or the control plane refused it"),
    USAGE(2, "The command line is not valid"),
    UNAVAILABLE(3, "The control plane cannot be reached, or its database is down"),
    DENIED(4, "There is no valid token, or it does not allow this"),
    DIFFERENT(5, "diff found differences"),
    WOULD_OVERWRITE(6, "apply would undo an edit by hand, and saved nothing"),
    NOT_APPLIED(7, "With --wait: it is saved, but not every connected instance runs it"),
    UNCONFIRMED(8, "The change is dangerous and was not confirmed, so nothing was saved"),
    AWAITING_APPROVAL(9, "The change waits for a second person, so nothing is saved yet");

    final int code;
    final String meaning;

    Exit(int code, String meaning) {
        this.code = code;
        this.meaning = meaning;
    }
}
