package dev.fusebox.internal.link;

import dev.fusebox.internal.tls.Trust;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLSocketFactory;

/**
 * Sockets that trust a file of authorities, which is read again for each connection. While its disk stalls, the last good
 * reading serves. Used only on the link's thread.
 */
final class TlsSockets {
    private static final Duration PATIENCE = Duration.ofSeconds(1);

    private final Trust trust;
    private final Executor reader;
    private CompletableFuture<SSLSocketFactory> reading;
    private volatile SSLSocketFactory last;

    TlsSockets(Trust trust, Executor reader) {
        this.trust = trust;
        this.reader = reader;
        this.last = trust.context().getSocketFactory();
        this.reading = CompletableFuture.completedFuture(last);
    }

    /** Throws what {@link Trust#context} throws, if the file has become unusable. */
    SSLSocketFactory factory() {
        if (!reading.isDone()) {
            return last;
        }
        reading = CompletableFuture.supplyAsync(this::read, reader);
        try {
            return reading.get(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException unusable ? unusable : new IllegalStateException(e);
        } catch (TimeoutException e) {
            return last;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return last;
        }
    }

    private SSLSocketFactory read() {
        last = trust.context().getSocketFactory();
        return last;
    }
}
