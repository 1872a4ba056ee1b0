package dev.fusebox.quarkus.internal;

import dev.fusebox.spi.AttemptContext;
import java.util.concurrent.CompletableFuture;

/**
 * The wait for the key of a request that may be repeated only with one. An attempt that follows it cancels it on a timeout,
 * before a retry is decided. So a request that no filter has shown in time is never taken to have a key.
 */
final class AwaitedKey extends CompletableFuture<Boolean> {
    private final AttemptContext attempt;

    AwaitedKey(AttemptContext attempt) {
        this.attempt = attempt;
    }

    @Override
    public boolean cancel(boolean interrupt) {
        if (!isDone()) {
            attempt.markNotIdempotent();
        }
        return super.cancel(interrupt);
    }
}
