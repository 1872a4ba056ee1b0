package dev.fusebox.internal.observe;

import dev.fusebox.Statistics.Rejection;
import dev.fusebox.internal.attempt.Attempt;
import dev.fusebox.internal.attempt.Outcome;
import dev.fusebox.internal.drill.Injection;
import dev.fusebox.internal.endpoint.Endpoint;
import dev.fusebox.internal.endpoint.Pipeline;
import dev.fusebox.internal.failure.DrillMark;
import dev.fusebox.internal.override.ActiveOverride;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.spi.CallEvent;
import dev.fusebox.spi.CallEvent.Kind;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes the events of a call that somebody observes. */
record ObservedCall(Endpoint endpoint, Consumer<CallEvent> observers) implements CallEvents {
    @Override
    public void rejected(Counter ending, int attempt) {
        Rejection rejection = rejectionOf(ending);
        if (rejection != null) {
            observers.accept(aboutRejection(Kind.REJECTION, rejection, attempt));
        }
    }

    @Override
    public void retrying(Pipeline pipeline, int nextAttempt, long delayNanos, Outcome failure) {
        ObservedEvent event = event(Kind.RETRY, DecidingPolicy.of(pipeline.policy.retry()), nextAttempt);
        event.duration = Duration.ofNanos(delayNanos);
        event.cause = failure.thrown();
        event.drill = DrillMark.isOn(failure.thrown());
        observers.accept(event);
    }

    @Override
    public void hedged(Attempt hedge) {
        observers.accept(
                event(Kind.HEDGE, DecidingPolicy.of(hedge.pipeline().policy.hedge()), hedge.number()));
    }

    @Override
    public void hedgeWon(Pipeline pipeline, int attempt) {
        observers.accept(event(Kind.HEDGE_WIN, DecidingPolicy.of(pipeline.policy.hedge()), attempt));
    }

    @Override
    public Runnable timeoutOf(Attempt attempt) {
        ObservedEvent event = event(Kind.TIMEOUT, DecidingPolicy.ofTimeout(attempt.pipeline()), attempt.number());
        event.duration = Duration.ofNanos(attempt.limit());
        event.drill = attempt.isTimedOutByDrill();
        return () -> observers.accept(event);
    }

    @Override
    public void fellBack(Outcome failure) {
        Throwable thrown = failure.thrown();
        Rejection rejection = rejectionOf(failure.ending());
        ObservedEvent event = rejection != null
                ? aboutRejection(Kind.FALLBACK, rejection, NO_ATTEMPT)
                : event(
                        Kind.FALLBACK,
                        DecidingPolicy.ofFailure(endpoint.currentPipeline(), endpoint.name(), thrown),
                        NO_ATTEMPT);
        event.cause = thrown;
        event.drill |= DrillMark.isOn(thrown);
        observers.accept(event);
    }

    @Override
    public void drilled(Pipeline pipeline, Injection injection, int attempt) {
        tellDrill(Kind.INJECTED_DELAY, injection.delay(), pipeline, attempt);
        tellDrill(Kind.INJECTED_FAILURE, injection.failure(), pipeline, attempt);
    }

    private void tellDrill(Kind kind, @Nullable ActiveOverride drill, Pipeline pipeline, int attempt) {
        if (drill != null) {
            ObservedEvent event = event(kind, pipeline.policy.mostSpecific(), attempt);
            event.duration = kind == Kind.INJECTED_DELAY ? drill.delay() : null;
            event.override = drill;
            event.drill = true;
            observers.accept(event);
        }
    }

    private ObservedEvent aboutRejection(Kind kind, Rejection rejection, int attempt) {
        Pipeline pipeline = endpoint.currentPipeline();
        ObservedEvent event = event(kind, DecidingPolicy.ofRejection(pipeline, rejection), attempt);
        event.rejection = rejection;
        event.override = rejection == Rejection.FORCED ? pipeline.overrides.force() : null;
        event.drill = rejection == Rejection.OPEN && endpoint.isTrippedByDrill();
        return event;
    }

    private ObservedEvent event(Kind kind, @Nullable VersionedPolicy policy, int attempt) {
        return new ObservedEvent(kind, endpoint.name(), policy, attempt);
    }

    private static @Nullable Rejection rejectionOf(Counter ending) {
        return switch (ending) {
            case REJECTED_OPEN -> Rejection.OPEN;
            case REJECTED_FORCED -> Rejection.FORCED;
            case REJECTED_BULKHEAD -> Rejection.BULKHEAD;
            case REJECTED_TIMEOUT -> Rejection.TIMEOUT;
            case REJECTED_RATE_LIMIT -> Rejection.RATE_LIMIT;
            default -> null;
        };
    }
}
