package dev.fusebox.experiments.rig;

/** Counts the threads that are inside something. A reading covers the time since the last, so it misses no peak. */
final class Gauge {
    private int inside;
    private int peak;

    synchronized void enter() {
        inside++;
        peak = Math.max(peak, inside);
    }

    synchronized void leave() {
        inside--;
    }

    synchronized int read() {
        int reading = peak;
        peak = inside;
        return reading;
    }
}
