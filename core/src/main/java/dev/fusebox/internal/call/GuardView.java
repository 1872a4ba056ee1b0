package dev.fusebox.internal.call;

import dev.fusebox.Call;
import dev.fusebox.CircuitState;
import dev.fusebox.Guard;
import dev.fusebox.InjectedFailureException;
import dev.fusebox.Permit;
import dev.fusebox.Statistics;
import dev.fusebox.Verdict;
import dev.fusebox.internal.attempt.AttemptHandle;
import dev.fusebox.internal.attempt.CallOptions;
import dev.fusebox.internal.attempt.ExceptionVerdicts;
import dev.fusebox.internal.context.CapturedContext;
import dev.fusebox.internal.decorated.DecoratedView;
import dev.fusebox.internal.endpoint.Endpoint;
import dev.fusebox.internal.observe.CallEvents;
import dev.fusebox.internal.ratelimit.RateLimitStage;
import dev.fusebox.spi.AdapterGuard;
import dev.fusebox.spi.AttemptContext;
import dev.fusebox.spi.DecoratedEndpoint;
import dev.fusebox.spi.EffectivePolicy;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An endpoint together with what code has said about its calls. */
public record GuardView(Endpoint target, CallOptions options) implements Guard, AdapterGuard {
    public static Guard of(Endpoint endpoint) {
        return new GuardView(endpoint, CallOptions.PLAIN);
    }

    @Override
    public <T extends @Nullable Object, X extends Exception> T call(Call<T, X> call) throws X {
        return CallCompletion.<T, X>deliver(target, block(call), null, null);
    }

    @Override
    public <T extends @Nullable Object, X extends Exception> T call(
            Call<T, X> call, Function<? super Exception, ? extends T> fallback) throws X {
        Objects.requireNonNull(fallback, "fallback");
        CallEvents events = options.isolated() || options.hedged() ? CallEvents.capture(target) : null;
        return CallCompletion.<T, X>deliver(target, block(call), fallback, events);
    }

    @Override
    public <T extends @Nullable Object> CompletableFuture<T> callAsync(Supplier<? extends CompletionStage<T>> call) {
        Objects.requireNonNull(call, "call");
        return forAsyncCall().start(attempt -> call.get(), null);
    }

    @Override
    public <T extends @Nullable Object> CompletableFuture<T> callAsync(
            Supplier<? extends CompletionStage<T>> call, Function<? super Exception, ? extends T> fallback) {
        Objects.requireNonNull(call, "call");
        return forAsyncCall().start(attempt -> call.get(), Objects.requireNonNull(fallback, "fallback"));
    }

    @Override
    public Permit acquire() {
        return ManualPermit.acquire(target);
    }

    @Override
    public Guard idempotent() {
        return new GuardView(target, options.asIdempotent());
    }

    @Override
    public Guard isolated() {
        return new GuardView(target, options.asIsolated());
    }

    @Override
    public Guard hedged() {
        return new GuardView(target, options.asHedged());
    }

    @Override
    public Guard uninterruptible() {
        return new GuardView(target, options.asUninterruptible());
    }

    @Override
    public <R> Guard onResult(Class<R> type, Function<? super R, Verdict> judge) {
        return new GuardView(target, options.judgingResults(type, judge));
    }

    @Override
    public <E extends Exception> Guard onException(Class<E> type, Function<? super E, Verdict> judge) {
        return new GuardView(target, options.judgingExceptions(type, judge));
    }

    @Override
    public CircuitState state() {
        return target.status().state();
    }

    @Override
    public String endpoint() {
        return target.name();
    }

    @Override
    public Statistics statistics() {
        return target.statistics();
    }

    @Override
    public EffectivePolicy policy() {
        return new PolicyView(target.status().policy());
    }

    @Override
    public Guard withDefaultTimeout(Duration perAttempt) {
        if (perAttempt.isNegative() || perAttempt.isZero()) {
            throw new IllegalArgumentException("A timeout must be positive, not " + perAttempt);
        }
        return new GuardView(target, options.withDefaultTimeout(perAttempt.toNanos()));
    }

    @Override
    public Guard withoutWaiting() {
        return new GuardView(target, options.withoutWaiting());
    }

    @Override
    public Guard onHeldConnection() {
        return new GuardView(target, options.onHeldConnection());
    }

    @Override
    public Guard failingDrillsWith(Function<InjectedFailureException, ? extends Exception> brokenConnection) {
        return new GuardView(
                target, options.failingDrillsWith(Objects.requireNonNull(brokenConnection, "brokenConnection")));
    }

    @Override
    public boolean isHedging() {
        return options.hedged() && target.currentPipeline().hedges();
    }

    @Override
    public boolean callerIsPinned() {
        return target.callerIsPinned();
    }

    @Override
    public GuardView forBlockingCall() {
        return target.callerIsPinned() ? new GuardView(target, options.blockingOnCallersThread()) : this;
    }

    @Override
    public GuardView forAsyncCall() {
        return target.callerIsPinned() ? new GuardView(target, options.asyncOnCallersThread()) : this;
    }

    @Override
    public void pauseRateLimit(Duration delay) {
        RateLimitStage rateLimit = target.currentPipeline().rateLimit;
        if (rateLimit != null && !delay.isNegative()) {
            rateLimit.pause(delay);
        }
    }

    @Override
    public boolean isFailure(Exception thrown) {
        return ExceptionVerdicts.isFailure(
                ExceptionVerdicts.verdictOn(thrown, options, target.currentPipeline().breaker.counting));
    }

    @Override
    public <T extends @Nullable Object, X extends Exception> T run(
            Work<T, X> work, @Nullable Function<? super Exception, ? extends T> fallback) throws X {
        Objects.requireNonNull(work, "work");
        boolean elsewhere = options.isolated() || (isHedging() && !target.callerIsPinned());
        CallEvents events = elsewhere && fallback != null ? CallEvents.capture(target) : null;
        Object outcome = elsewhere ? isolate(options, work) : BlockingCall.run(target, options, new AdapterCall(work));
        return CallCompletion.<T, X>deliver(target, outcome, fallback, events);
    }

    @Override
    public <T extends @Nullable Object> CompletableFuture<T> runAsync(
            Function<? super AttemptContext, ? extends CompletionStage<T>> work,
            @Nullable Function<? super Exception, ? extends T> fallback) {
        return start(Objects.requireNonNull(work, "work"), fallback);
    }

    @Override
    public DecoratedEndpoint decorated() {
        return new DecoratedView(target);
    }

    @Override
    public String toString() {
        return "Guard of " + target.name();
    }

    private @Nullable Object block(Call<?, ?> call) {
        Objects.requireNonNull(call, "call");

        return options.isolated() || options.hedged() ? blockIsolated(call) : BlockingCall.run(target, options, call);
    }

    private @Nullable Object blockIsolated(Call<?, ?> call) {
        return target.callerIsPinned()
                ? BlockingCall.run(target, options.blockingOnCallersThread(), call)
                : isolate(options.asIsolated(), attempt -> call.call());
    }

    private @Nullable Object isolate(CallOptions placed, Work<?, ?> work) {
        CapturedContext context = target.propagators().capture();
        return new AsyncCall(
                        target,
                        placed,
                        context,
                        attempt -> IsolatedWork.start(attempt, context, () -> work.call(attempt)),
                        target.environment.nanos(),
                        CallEvents.capture(target))
                .runAndWait();
    }

    private <T extends @Nullable Object> CompletableFuture<T> start(
            Function<? super AttemptContext, ? extends CompletionStage<T>> work,
            @Nullable Function<? super Exception, ? extends T> fallback) {
        CapturedContext context = target.propagators().capture();
        Function<? super AttemptHandle, ? extends CompletionStage<?>> placed = options.isolated()
                ? attempt -> IsolatedWork.startStage(attempt, context, () -> work.apply(attempt))
                : work;
        return AsyncStart.run(target, options, context, placed, fallback);
    }
}
