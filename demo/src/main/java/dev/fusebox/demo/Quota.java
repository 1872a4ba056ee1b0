package dev.fusebox.demo;

import java.util.concurrent.TimeUnit;

/** How many calls a partner takes in each second, from all its callers together. */
final class Quota {
    private final int callsPerSecond;
    private long second;
    private int taken;
    private long refused;

    Quota(int callsPerSecond) {
        this.callsPerSecond = callsPerSecond;
    }

    synchronized boolean admit() {
        long now = TimeUnit.NANOSECONDS.toSeconds(System.nanoTime());
        if (now != second) {
            second = now;
            taken = 0;
        }
        if (taken == callsPerSecond) {
            refused++;
            return false;
        }
        taken++;
        return true;
    }

    int callsPerSecond() {
        return callsPerSecond;
    }

    synchronized long refused() {
        return refused;
    }
}
