package dev.fusebox.demo;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.TimeUnit;

/** The workers of a dependency, who serve one call at a time each. Half of them are away for a part of each minute. */
final class Capacity {
    private static final long AWAY_FROM = 25;
    private static final long AWAY_UNTIL = 55;

    private final long started = System.nanoTime();
    private final int workers;
    private final Queue<Object> waiting = new ArrayDeque<>();
    private int busy;

    Capacity(int workers) {
        this.workers = workers;
    }

    /** First come, first served. */
    synchronized void enter() throws InterruptedException {
        Object turn = new Object();
        waiting.add(turn);
        try {
            while (!turn.equals(waiting.peek()) || busy >= present()) {
                wait();
            }
            busy++;
        } finally {
            waiting.remove(turn);
            notifyAll();
        }
    }

    synchronized void leave() {
        busy--;
        notifyAll();
    }

    private int present() {
        long second = TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - started) % 60;
        return second >= AWAY_FROM && second < AWAY_UNTIL ? workers / 2 : workers;
    }
}
