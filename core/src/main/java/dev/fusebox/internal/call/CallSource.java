package dev.fusebox.internal.call;

/** Gives the {@link AsyncCall} behind a future, which it may create on first use. Thread-safe. */
interface CallSource {
    AsyncCall call();
}
