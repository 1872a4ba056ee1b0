package dev.fusebox.internal.attempt;

import dev.fusebox.Registration;
import dev.fusebox.internal.breaker.Ticket;
import dev.fusebox.internal.endpoint.Endpoint;
import dev.fusebox.internal.endpoint.Pipeline;
import dev.fusebox.internal.time.Environment;
import dev.fusebox.internal.timeout.TimeoutStage;
import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.spi.AttemptContext;
import dev.fusebox.spi.BodyWatch;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How an attempt is reached from outside. Unlike the attempt it is never reused, so it may be kept and used late. */
public final class AttemptHandle extends Cancellation implements AttemptContext {
    private static final AtomicIntegerFieldUpdater<AttemptHandle> COUNTED =
            AtomicIntegerFieldUpdater.newUpdater(AttemptHandle.class, "counted");

    private final Endpoint endpoint;
    private final Pipeline pipeline;
    private final Ticket ticket;
    private final CallNesting.@Nullable Trials trials;
    private final int number;
    private final long started;
    private final long allowed;
    private final boolean stoppable;
    private volatile int counted;
    private volatile boolean last;
    private volatile boolean notRepeatable;
    private volatile boolean abandoned;
    private volatile boolean stopped;
    private volatile boolean retriedInside;
    private volatile @Nullable WatchedBody body;

    /** Set before its work starts, if it may be or have a hedge. */
    volatile @Nullable Race race;

    AttemptHandle(
            Endpoint endpoint,
            Pipeline pipeline,
            Ticket ticket,
            @Nullable AttemptHandle outer,
            int number,
            long started,
            long allowed,
            boolean stoppable) {
        this.endpoint = endpoint;
        this.pipeline = pipeline;
        this.ticket = ticket;
        CallNesting.Trials outerTrials = outer == null ? null : outer.trials;
        this.trials = ticket.isTrial() ? new CallNesting.Trials(endpoint, ticket, outerTrials) : outerTrials;
        this.number = number;
        this.started = started;
        this.allowed = allowed;
        this.stoppable = stoppable;
    }

    @Override
    public int number() {
        return number;
    }

    @Override
    public Optional<Duration> remaining() {
        return allowed == TimeoutStage.NO_LIMIT
                ? Optional.empty()
                : Optional.of(
                        Duration.ofNanos(Math.max(0, allowed - (environment().nanos() - started))));
    }

    @Override
    public void onCancel(Runnable action) {
        Objects.requireNonNull(action, "action");
        whenCancelled(() -> stopWork(() -> environment().isolate(action)));
    }

    @Override
    public void forbidRetry() {
        last = true;
    }

    @Override
    public boolean commit() {
        last = true;
        Race entered = race;
        return entered == null || entered.isDecidedBy(this);
    }

    @Override
    public void markNotIdempotent() {
        notRepeatable = true;
        last = true;
    }

    @Override
    public void abandon() {
        abandoned = true;
        last = true;
    }

    @Override
    public BodyWatch watchBody(Runnable abort) {
        Objects.requireNonNull(abort, "abort");
        WatchedBody watched = new WatchedBody(endpoint, pipeline, started, stoppable ? abort : null);
        body = watched;
        return watched;
    }

    @Override
    public <T extends @Nullable Object> T callInside(Supplier<T> inside) {
        return CallNesting.within(this, attempt -> inside.get());
    }

    @Override
    public Registration enter() {
        AttemptHandle before = CallNesting.enter(this);
        return () -> CallNesting.leave(before);
    }

    @Override
    public CompletableFuture<?> attach(CompletionStage<?> stage) {
        return CompletionStages.follow(stage, this);
    }

    public Endpoint endpoint() {
        return endpoint;
    }

    public Environment environment() {
        return endpoint.environment;
    }

    CallNesting.@Nullable Trials trials() {
        return trials;
    }

    @Nullable
    WatchedBody body() {
        return body;
    }

    public boolean forbidsRetry() {
        return last || retriedInside;
    }

    /** Whether its work has said anything that bears on how a result is counted. */
    public boolean hasRemarks() {
        return last || body != null;
    }

    boolean isRepeatable() {
        return !notRepeatable;
    }

    public boolean isAbandoned() {
        return abandoned;
    }

    public void innerCallRetried() {
        retriedInside = true;
    }

    public boolean hasInnerCallRetried() {
        return retriedInside;
    }

    /** Does something to end the work, whose exception will then say nothing of the dependency. */
    void stopWork(Runnable action) {
        stopped = true;
        action.run();
    }

    public boolean wasStopped() {
        return stopped;
    }

    @Override
    public void cancel() {
        if (stoppable) {
            super.cancel();
        }
    }

    /** Whether the attempt that it ran beside has decided the call. */
    public boolean hasLost() {
        Race entered = race;
        return entered != null && entered.isLostBy(this);
    }

    /** Whether the outcome of this attempt is to be counted. A breaker that counts calls hears only of the one that decides. */
    boolean counts(boolean failed) {
        Race entered = race;
        Race.Place place = entered == null ? Race.Place.DECIDES : entered.arrive(this, failed);
        if (place == Race.Place.LOST || (place == Race.Place.FAILED_FIRST && pipeline.breaker.counting.perCall())) {
            claimCount();
        }
        return place != Race.Place.LOST;
    }

    /** The caller has gone, and the work may never end. If it is slow already, the breaker hears so now. */
    public void callerLeft() {
        long now = environment().nanos();
        if (now - started > pipeline.breaker.counting.slowAfter() && claimCount()) {
            pipeline.meter.count(Counter.SLOW);
            ticket.record(false, true, now);
        }
    }

    /** True only the first time: the breaker hears once of an attempt, whether its caller or its work ends first. */
    public boolean claimCount() {
        return counted == 0 && COUNTED.compareAndSet(this, 0, 1);
    }
}
