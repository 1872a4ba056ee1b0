package dev.fusebox.internal.call;

import dev.fusebox.internal.attempt.Attempt;
import dev.fusebox.internal.attempt.AttemptHandle;
import dev.fusebox.internal.attempt.CallOptions;
import dev.fusebox.internal.attempt.Outcome;
import dev.fusebox.internal.drill.Injection;
import dev.fusebox.internal.endpoint.Endpoint;
import dev.fusebox.internal.failure.DrillMark;
import dev.fusebox.internal.observe.CallEvents;
import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.internal.traffic.DrillCounts;
import dev.fusebox.internal.traffic.Meter;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What drills do to one call: it makes its attempts wait or fail, and counts what came of that. */
@SuppressWarnings("FutureReturnValueIgnored") // A wait cannot fail.
final class CallDrills {

    private final Endpoint endpoint;
    private final CallOptions options;
    private final CallEvents events;
    private final Set<String> hitBy = ConcurrentHashMap.newKeySet();
    private volatile @Nullable Injection latest;

    private CallDrills(Endpoint endpoint, CallOptions options) {
        this.endpoint = endpoint;
        this.options = options;
        this.events = CallEvents.capture(endpoint);
    }

    /** Null if no drill is on as the call starts. */
    static @Nullable CallDrills of(Endpoint endpoint, CallOptions options) {
        return endpoint.currentPipeline().drill == null ? null : new CallDrills(endpoint, options);
    }

    @Nullable
    Injection draw(Attempt attempt) {
        Injection injection = attempt.inject();
        latest = injection;
        if (injection != null) {
            hitBy.addAll(injection.drillIds());
            events.drilled(attempt.pipeline(), injection, attempt.number());
        }
        return injection;
    }

    /** On the attempt's own thread, before its work. A timeout ends the wait as it would end the work. */
    void apply(Injection injection, @Nullable AttemptHandle handle) throws Exception {
        long started = endpoint.environment.nanos();
        for (long step = nextStep(injection, started); step > 0; step = nextStep(injection, started)) {
            endpoint.environment.sleep(step);
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            if (handle != null && handle.isCancelled()) {
                throw failure(injection);
            }
        }
        if (injection.failure() != null) {
            throw failure(injection);
        }
    }

    /** The same without blocking. The work starts through the executor if it was delayed, and never once the attempt is cancelled. */
    CompletableFuture<?> apply(
            Injection injection, AttemptHandle handle, Executor later, Supplier<CompletableFuture<?>> work) {
        Supplier<CompletableFuture<?>> rest =
                () -> injection.failure() == null ? work.get() : CompletableFuture.failedFuture(failure(injection));
        if (injection.delay() == null) {
            return rest.get();
        }
        CompletableFuture<Boolean> over = new CompletableFuture<>();
        handle.whenCancelled(() -> over.cancel(false));
        await(injection, endpoint.environment.nanos(), over, later);
        return over.thenCompose(waited -> rest.get());
    }

    /** Counts the call for each drill that hit it. */
    void ended(@Nullable Object outcome) {
        Injection last = latest;
        Throwable thrown =
                outcome instanceof Outcome failure && failure.ending() == Counter.FAILURES ? failure.thrown() : null;
        boolean caused = last != null && DrillMark.isOn(thrown);
        List<String> failedBy = caused ? Objects.requireNonNull(last).drillIds() : List.of();
        Meter meter = endpoint.meter();
        hitBy.forEach(id -> meter.drills().count(id, failedBy.contains(id) ? DrillCounts.FAILED : DrillCounts.PASSED));
        if (caused) {
            DrillMark.add(Objects.requireNonNull(thrown))
                    .whenServedByFallback(
                            () -> failedBy.forEach(id -> meter.drills().count(id, DrillCounts.FALLBACK)));
        }
    }

    private void await(Injection injection, long started, CompletableFuture<Boolean> over, Executor later) {
        long step = nextStep(injection, started);
        if (step <= 0) {
            later.execute(() -> over.complete(true));
        } else if (!over.isDone()) {
            endpoint.environment.schedule(step, () -> await(injection, started, over, later));
        }
    }

    private long nextStep(Injection injection, long started) {
        return injection.nextStep(endpoint.currentPipeline().overrides.drills(), started, endpoint.environment.nanos());
    }

    private Exception failure(Injection injection) {
        return options.brokenConnection().apply(injection.exception());
    }
}
