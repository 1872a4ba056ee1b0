package dev.fusebox.resilience4j;

import dev.fusebox.spi.DecoratedCalls.Ending;
import io.github.resilience4j.retry.Retry;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Counts the retries of one call, whoever decides on them, and also its attempts if no breaker does. */
abstract class CountedRetry {
    /** A retry that has run out of attempts on a bad result completes as one that has succeeded does. Only its event differs. */
    private static final ThreadLocal<@Nullable Boolean> GAVE_UP = new ThreadLocal<>();

    private final CallCounter counter;
    private final boolean timed;
    private volatile long attemptStarts;

    private CountedRetry(CallCounter counter, boolean timed) {
        this.counter = counter;
        this.timed = timed;
        if (timed) {
            attemptStarts = System.nanoTime();
        }
    }

    static void noteGivingUp() {
        GAVE_UP.set(true);
    }

    /** The ending is taken back before the decision, since a blocking retry sleeps before it tells that. */
    final @Nullable Ending failed(Object cause) {
        counter.failed(Kind.RETRY, cause, took());
        return counter.takeBack(cause);
    }

    final void decided(boolean retries, long waitLeftMillis, Object cause, @Nullable Ending taken) {
        counter.decided(retries, cause, taken);
        if (retries && timed) {
            attemptStarts = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(waitLeftMillis);
        }
    }

    final void retriesResult(@Nullable Object result, long waitLeftMillis) {
        Object cause = result == null ? this : result;
        decided(true, waitLeftMillis, cause, failed(cause));
    }

    final void complete(Runnable stock) {
        if (timed) {
            GAVE_UP.remove();
        }
        try {
            stock.run();
        } catch (RuntimeException e) {
            counter.failed(Kind.RETRY, e, took());
            throw e;
        }
        if (timed && GAVE_UP.get() != null) {
            counter.failed(Kind.RETRY, this, took());
        } else {
            counter.succeeded(Kind.RETRY, took());
        }
    }

    private long took() {
        return timed ? System.nanoTime() - attemptStarts : 0;
    }

    static final class Blocking<T> extends CountedRetry implements Retry.Context<T> {
        private final Retry.Context<T> deciding;

        Blocking(Retry.Context<T> deciding, CallCounter counter, boolean timed) {
            super(counter, timed);
            this.deciding = deciding;
        }

        @Override
        public void onComplete() {
            complete(deciding::onComplete);
        }

        @Override
        public boolean onResult(T result) {
            boolean retries = deciding.onResult(result);
            if (retries) {
                retriesResult(result, 0);
            }
            return retries;
        }

        @Override
        public void onError(Exception thrown) throws Exception {
            Ending taken = failed(thrown);
            boolean retries = false;
            try {
                deciding.onError(thrown);
                retries = true;
            } finally {
                decided(retries, 0, thrown, taken);
            }
        }

        @Override
        public void onRuntimeError(RuntimeException thrown) {
            Ending taken = failed(thrown);
            boolean retries = false;
            try {
                deciding.onRuntimeError(thrown);
                retries = true;
            } finally {
                decided(retries, 0, thrown, taken);
            }
        }
    }

    static final class Async<T> extends CountedRetry implements Retry.AsyncContext<T> {
        private final Retry.AsyncContext<T> deciding;

        Async(Retry.AsyncContext<T> deciding, CallCounter counter, boolean timed) {
            super(counter, timed);
            this.deciding = deciding;
        }

        @Override
        public void onComplete() {
            complete(deciding::onComplete);
        }

        @Override
        public long onError(Throwable thrown) {
            Ending taken = failed(thrown);
            long wait = deciding.onError(thrown);
            decided(wait >= 0, wait, thrown, taken);
            return wait;
        }

        @Override
        public long onResult(T result) {
            long wait = deciding.onResult(result);
            if (wait >= 0) {
                retriesResult(result, wait);
            }
            return wait;
        }
    }
}
