package dev.fusebox.internal.call;

/** Gives the call behind a future, and may make it only then. Thread-safe. */
interface CallSource {
    AsyncCall call();
}
