package dev.fusebox.internal.adaptive;

/** What is to become of a window of calls that has been looked at. */
enum Next {
    KEEP,
    RESTART,
    /** The limit has jumped, so the next window begins only once that shows. */
    SETTLE
}
