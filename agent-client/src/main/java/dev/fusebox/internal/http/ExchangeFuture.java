package dev.fusebox.internal.http;

import java.util.concurrent.CompletableFuture;

/** As with the JDK's own futures, cancelling this one, or any that is derived from it, aborts the exchange. */
final class ExchangeFuture<T> extends CompletableFuture<T> {
    private final Runnable abort;

    ExchangeFuture(Runnable abort) {
        this.abort = abort;
    }

    @Override
    public <U> CompletableFuture<U> newIncompleteFuture() {
        return new ExchangeFuture<>(abort);
    }

    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
        boolean cancelled = super.cancel(mayInterruptIfRunning);
        if (cancelled) {
            abort.run();
        }
        return cancelled;
    }
}
