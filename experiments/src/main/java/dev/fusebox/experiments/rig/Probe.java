package dev.fusebox.experiments.rig;

/** Names a level that is read throughout a run. */
public record Probe(String name) {
    public static final Probe BUSY_THREADS = new Probe("busy threads");

    public static Probe threadsHeldBy(String dependency) {
        return new Probe("threads held by " + dependency);
    }

    /** Zero while the dependency's breaker is closed or there is none, and otherwise one. */
    public static Probe breakerOpen(String dependency) {
        return new Probe("breaker of " + dependency);
    }
}
