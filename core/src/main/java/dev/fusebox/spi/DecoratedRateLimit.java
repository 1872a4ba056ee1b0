package dev.fusebox.spi;

/** The rate limit of a {@link DecoratedEndpoint}. With no section, it gives every turn. Fusebox may add methods. */
public interface DecoratedRateLimit {
    /** Takes so many turns, waiting up to {@code maxWait}. If it is interrupted, it takes none and leaves the flag set. */
    boolean acquire(int turns);

    /** As {@link #acquire}, but returns the nanoseconds that the caller is to wait, or -1 if it is refused. */
    long reserve(int turns);

    /** Counts turns that were taken elsewhere, as far as there are any. */
    void take(int turns);

    /** How many turns are not in use. */
    int available();
}
