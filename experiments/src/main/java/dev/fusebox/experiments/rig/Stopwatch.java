package dev.fusebox.experiments.rig;

import java.util.concurrent.TimeUnit;

/** The time of one run, which its faults, its load and its measurements share. */
final class Stopwatch {
    private static final double NANOS_PER_SECOND = 1e9;

    private volatile long started;

    void start() {
        started = System.nanoTime();
    }

    double seconds() {
        return (System.nanoTime() - started) / NANOS_PER_SECOND;
    }

    void sleepUntil(double seconds) throws InterruptedException {
        TimeUnit.NANOSECONDS.sleep((long) ((seconds - seconds()) * NANOS_PER_SECOND));
    }
}
