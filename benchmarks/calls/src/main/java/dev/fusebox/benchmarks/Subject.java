package dev.fusebox.benchmarks;

/** One library, set up for one scenario. Each gets a JVM of its own, so that calling through this costs nothing. */
interface Subject {
    /** Makes one call, and returns its result or the exception that the scenario expects. */
    Object call() throws Exception;

    /** Throws if the run was not what its name says. */
    default void finish() {}

    /** The result of asking a bare rate limiter, which must have said yes. */
    static Object granted(boolean granted) {
        if (!granted) {
            throw new IllegalStateException("The rate limiter refused a turn");
        }
        return true;
    }
}
