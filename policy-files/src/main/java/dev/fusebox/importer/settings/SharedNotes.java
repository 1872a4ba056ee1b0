package dev.fusebox.importer.settings;

/** The changes of behaviour that are the same whichever library is left. */
public final class SharedNotes {
    public static final String STATUSES =
            "Where Fusebox sees an HTTP status (in its adapters, and in what a framework's client throws), the status decides: "
                    + "408, 429 and 5xx are failures. Any other, such as 404, is a success for the breaker, though its exception used to count.";

    public static final String STREAMS =
            "A Flux or another stream is guarded only up to its first element. What follows has no timeout, holds no place in "
                    + "the bulkhead, and is neither retried nor counted.";

    /** Follows a policy's name. */
    public static final String POOL_THREADS =
            "its calls ran on a pool's threads. In Fusebox that takes Guard.isolated() or @Guarded(isolated = true) in code, "
                    + "and a call within a transaction stays on the caller's thread even then.";

    private SharedNotes() {}
}
