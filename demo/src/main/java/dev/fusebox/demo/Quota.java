package dev.fusebox.demo;

import java.util.concurrent.TimeUnit;

/** How many calls a partner takes in each span of a few seconds, from all its callers together. */
final class Quota {
    private final int calls;
    private final int seconds;
    private long span;
    private int taken;
    private long refused;

    Quota(int calls, int seconds) {
        this.calls = calls;
        this.seconds = seconds;
    }

    synchronized boolean admit() {
        long now = Math.floorDiv(nowInSeconds(), seconds);
        if (now != span) {
            span = now;
            taken = 0;
        }
        if (taken == calls) {
            refused++;
            return false;
        }
        taken++;
        return true;
    }

    int secondsUntilRenewed() {
        return seconds - Math.floorMod(nowInSeconds(), seconds);
    }

    String describe() {
        return calls + " calls every " + seconds + " seconds";
    }

    synchronized long refused() {
        return refused;
    }

    private static long nowInSeconds() {
        return TimeUnit.NANOSECONDS.toSeconds(System.nanoTime());
    }
}
