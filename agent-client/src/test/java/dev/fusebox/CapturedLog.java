package dev.fusebox;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/** Hears what agents log, until it is closed. */
final class CapturedLog extends Handler implements AutoCloseable {
    private final Logger logger = Logger.getLogger("dev.fusebox");
    private final List<String> lines = new CopyOnWriteArrayList<>();
    private volatile CompletableFuture<String> writable = CompletableFuture.completedFuture("");

    CapturedLog() {
        logger.addHandler(this);
    }

    /** Each starts with its level. */
    List<String> lines() {
        return lines;
    }

    /** Whoever logs now waits, as on a pipe that nobody reads. */
    void stall() {
        writable = new CompletableFuture<>();
    }

    void resume() {
        writable.complete("");
    }

    @Override
    public void publish(LogRecord line) {
        writable.join();
        lines.add(line.getLevel() + " " + line.getMessage());
    }

    @Override
    public void flush() {}

    @Override
    public void close() {
        resume();
        logger.removeHandler(this);
    }
}
