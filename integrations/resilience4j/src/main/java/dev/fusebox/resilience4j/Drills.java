package dev.fusebox.resilience4j;

import dev.fusebox.InjectedFailureException;
import dev.fusebox.spi.DecoratedDrill;
import dev.fusebox.spi.DecoratedEndpoint;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Carries out drills on one circuit. A time limiter does that once its calls have passed one, since it alone wraps the call's own work.
 * Otherwise the circuit breaker does, as it gives its permission.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A wait cannot fail.
final class Drills {
    /** The delay before the call that this thread is making, which the breaker's own timing has missed. */
    private static final ThreadLocal<@Nullable Long> UNTIMED = new ThreadLocal<>();

    private final DecoratedEndpoint endpoint;
    private volatile boolean timeLimited;
    private volatile boolean everDelayed;

    Drills(DecoratedEndpoint endpoint) {
        this.endpoint = endpoint;
    }

    /** Waits if it may and must, and returns the failure that the breaker is to record, if any. */
    @Nullable
    InjectedFailureException atBreaker(boolean mayWait) {
        DecoratedDrill drill = timeLimited ? null : endpoint.drill(mayWait);
        if (drill == null) {
            return null;
        }
        if (!drill.delay().isZero()) {
            everDelayed = true;
            drill.sleep();
            UNTIMED.set(drill.delay().toNanos());
        }
        InjectedFailureException failure = drill.failure();
        drill.ended(failure != null);
        return failure;
    }

    /** The duration of a call that the breaker has timed, with its delay. */
    long withDelay(long nanos) {
        Long untimed = everDelayed ? UNTIMED.get() : null;
        if (untimed == null) {
            return nanos;
        }
        UNTIMED.remove();
        return nanos + untimed;
    }

    /** For a time limiter whose caller blocks. A delay of the whole limit gives a future that never ends, and so times out. */
    <T> Future<T> atTimeLimiter(Supplier<Duration> limit, Supplier<? extends Future<T>> work) {
        DecoratedDrill drill = draw();
        if (drill == null) {
            return work.get();
        }
        if (timesOut(drill, limit.get())) {
            return new CompletableFuture<>();
        }
        drill.sleep();
        InjectedFailureException failure = drill.failure();
        return failure == null ? work.get() : CompletableFuture.failedFuture(failure);
    }

    /** The work must start on this thread, so it is its result that is held back. */
    <T> CompletionStage<T> atTimeLimiter(
            Supplier<Duration> limit, ScheduledExecutorService scheduler, Supplier<? extends CompletionStage<T>> work) {
        DecoratedDrill drill = draw();
        if (drill == null) {
            return work.get();
        }
        if (timesOut(drill, limit.get())) {
            return new CompletableFuture<>();
        }
        InjectedFailureException failure = drill.failure();
        CompletionStage<T> stage = failure == null ? work.get() : CompletableFuture.failedFuture(failure);
        CompletableFuture<Boolean> waited = new CompletableFuture<>();
        stage.whenComplete((result, thrown) ->
                scheduler.schedule(() -> waited.complete(true), drill.delay().toNanos(), TimeUnit.NANOSECONDS));
        return waited.thenCompose(over -> stage);
    }

    private @Nullable DecoratedDrill draw() {
        if (!timeLimited) {
            timeLimited = true;
        }
        return endpoint.drill(true);
    }

    private static boolean timesOut(DecoratedDrill drill, Duration limit) {
        boolean timesOut = drill.delay().compareTo(limit) >= 0;
        drill.ended(timesOut || drill.failure() != null);
        return timesOut;
    }
}
