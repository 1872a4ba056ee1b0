package dev.fusebox.resilience4j;

import io.github.resilience4j.core.functions.Either;
import io.github.resilience4j.retry.MaxRetriesExceeded;
import io.github.resilience4j.retry.MaxRetriesExceededException;
import io.github.resilience4j.retry.Retry;
import io.github.resilience4j.retry.RetryConfig;
import io.github.resilience4j.retry.event.RetryOnErrorEvent;
import io.github.resilience4j.retry.event.RetryOnIgnoredErrorEvent;
import io.github.resilience4j.retry.event.RetryOnRetryEvent;
import io.github.resilience4j.retry.event.RetryOnSuccessEvent;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One call's retries, where the service's predicates say what has failed, and the agent whether and when an attempt follows. */
final class PushedRetry<T> implements Retry.AsyncContext<T> {
    private static final long STOP = -1;

    private final FuseboxRetry retry;
    private final Retry stock;
    private final RetryConfig own;
    private final RetryMetrics metrics;
    private volatile int failures;
    private long lastDelay;
    private volatile @Nullable Throwable lastThrown;
    private volatile boolean gaveUpOnResult;

    PushedRetry(FuseboxRetry retry, Retry stock, RetryMetrics metrics) {
        this.retry = retry;
        this.stock = stock;
        this.own = stock.getRetryConfig();
        this.metrics = metrics;
    }

    Retry.Context<T> blocking() {
        return new Blocking();
    }

    @Override
    public void onComplete() {
        metrics.attempts.increment();
        if (gaveUpOnResult) {
            metrics.failedAfterRetry.increment();
            Throwable cause = lastThrown == null || own.isFailAfterMaxAttempts()
                    ? new MaxRetriesExceeded("The last attempt gave a result that is to be retried")
                    : lastThrown;
            Events.publish(stock.getEventPublisher(), () -> new RetryOnErrorEvent(stock.getName(), failures, cause));
            if (own.isFailAfterMaxAttempts()) {
                throw MaxRetriesExceededException.createMaxRetriesExceededException(retry);
            }
        } else if (failures > 0) {
            metrics.succeededAfterRetry.increment();
            Events.publish(
                    stock.getEventPublisher(), () -> new RetryOnSuccessEvent(stock.getName(), failures, lastThrown));
        } else {
            metrics.succeededAtOnce.increment();
        }
    }

    @Override
    public long onError(Throwable thrown) {
        return waitAfter(CallCounter.unwrap(thrown));
    }

    @Override
    public long onResult(T result) {
        Predicate<T> isBad = own.getResultPredicate();
        if (isBad == null || !isBad.test(result)) {
            return STOP;
        }
        metrics.attempts.increment();
        long wait = nextWait(null, Either.right(result));
        BiConsumer<Integer, T> discard = own.getConsumeResultBeforeRetryAttempt();
        gaveUpOnResult = wait == STOP;
        if (!gaveUpOnResult && discard != null) {
            discard.accept(failures, result);
        }
        return wait;
    }

    private long waitAfter(Throwable thrown) {
        metrics.attempts.increment();
        if (!own.getExceptionPredicate().test(thrown)) {
            metrics.failedAtOnce.increment();
            Events.publish(stock.getEventPublisher(), () -> new RetryOnIgnoredErrorEvent(stock.getName(), thrown));
            return STOP;
        }
        lastThrown = thrown;
        long wait = nextWait(thrown, Either.left(thrown));
        if (wait == STOP) {
            metrics.failedAfterRetry.increment();
            Events.publish(stock.getEventPublisher(), () -> new RetryOnErrorEvent(stock.getName(), failures, thrown));
        }
        return wait;
    }

    /** In milliseconds. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // Only this method writes.
    private synchronized long nextWait(@Nullable Throwable thrown, Either<Throwable, T> outcome) {
        lastDelay = retry.circuit().endpoint.retryDelay(++failures, lastDelay, thrown);
        if (lastDelay < 0) {
            return STOP;
        }
        long wait = FuseboxRetry.waitsInCode(own)
                ? Math.max(STOP, own.<T>getIntervalBiFunction().apply(failures, outcome))
                : TimeUnit.NANOSECONDS.toMillis(lastDelay);
        if (wait != STOP) {
            Events.publish(
                    stock.getEventPublisher(), () -> new RetryOnRetryEvent(stock.getName(), failures, thrown, wait));
        }
        return wait;
    }

    /** The same for a caller that leaves the sleeping to its retry. */
    private final class Blocking implements Retry.Context<T> {
        @Override
        public void onComplete() {
            PushedRetry.this.onComplete();
        }

        @Override
        public boolean onResult(T result) {
            long wait = PushedRetry.this.onResult(result);
            if (wait != STOP && !slept(wait)) {
                throw new CancellationException("The thread was interrupted while it waited to retry");
            }
            return wait != STOP;
        }

        @Override
        public void onError(Exception thrown) throws Exception {
            if (!slept(waitAfter(thrown))) {
                throw thrown;
            }
        }

        @Override
        public void onRuntimeError(RuntimeException thrown) {
            if (!slept(waitAfter(thrown))) {
                throw thrown;
            }
        }

        private static boolean slept(long millis) {
            try {
                Thread.sleep(Math.max(0, millis));
                return millis != STOP;
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                return false;
            }
        }
    }
}
