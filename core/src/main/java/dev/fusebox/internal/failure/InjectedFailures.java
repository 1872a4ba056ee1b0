package dev.fusebox.internal.failure;

import dev.fusebox.InjectedFailureException;

/** Recognises a drill's failure, whatever it has been wrapped in. */
public final class InjectedFailures {
    private InjectedFailures() {}

    public static boolean areBehind(Throwable thrown) {
        for (Throwable cause : Wrappers.withCauses(thrown)) {
            if (cause instanceof InjectedFailureException) {
                return true;
            }
        }
        return false;
    }
}
