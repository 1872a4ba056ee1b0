package dev.fusebox.internal.decorated;

import dev.fusebox.internal.adaptive.AdaptiveLimit;
import dev.fusebox.internal.endpoint.Endpoint;
import dev.fusebox.internal.endpoint.Pipeline;
import dev.fusebox.internal.failure.DrillMark;
import dev.fusebox.internal.failure.Wrappers;
import dev.fusebox.internal.observe.CallEvents;
import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.internal.traffic.Meter;
import dev.fusebox.spi.DecoratedCalls;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Puts an adapter's counts in the endpoint's meter. */
record CallsView(Endpoint endpoint) implements DecoratedCalls {
    @Override
    public void succeeded(long nanos) {
        attemptRan().attemptSucceeded(Math.max(0, nanos));
        AdaptiveLimit adaptive = adaptive();
        if (adaptive != null) {
            long now = endpoint.environment.nanos();
            adaptive.succeeded(null, now - Math.max(0, nanos), now);
        }
    }

    @Override
    public void attemptFailed(@Nullable Throwable thrown, long nanos) {
        Meter meter = attemptRan();
        if (thrown != null) {
            meter.threw(Wrappers.unwrap(thrown).getClass());
        }
        meter.attemptFailed(Math.max(0, nanos));
        AdaptiveLimit adaptive = adaptive();
        if (adaptive != null) {
            long now = endpoint.environment.nanos();
            adaptive.failed(thrown instanceof TimeoutException, now - Math.max(0, nanos), now);
        }
    }

    @Override
    public boolean isCausedByDrill(@Nullable Throwable thrown, long nanos) {
        return isCausedByDrill(endpoint.currentPipeline(), thrown, nanos);
    }

    static boolean isCausedByDrill(Pipeline pipeline, @Nullable Throwable thrown, long nanos) {
        return DrillMark.isOn(thrown)
                || (thrown instanceof TimeoutException
                        && nanos > 0
                        && pipeline.drill != null
                        && pipeline.drill.explains(nanos));
    }

    @Override
    public void attemptIgnored() {
        attemptRan();
    }

    @Override
    public void attemptTimedOut() {
        endpoint.count(Counter.TIMEOUTS);
    }

    @Override
    public void ended(Ending ending) {
        endpoint.count(counterOf(ending));
        if (ending == Ending.DRILL_FAILURE) {
            endpoint.count(Counter.DRILL_FAILURES);
        }
        AdaptiveLimit adaptive = adaptive();
        if (adaptive != null && ending == Ending.BULKHEAD_FULL) {
            adaptive.full(endpoint.environment.nanos());
        }
    }

    @Override
    public void publishRejection(Ending ending) {
        CallEvents.capture(endpoint).rejected(counterOf(ending), CallEvents.NO_ATTEMPT);
    }

    @Override
    public void retract(Ending ending) {
        endpoint.meter().retract(counterOf(ending));
        if (ending == Ending.DRILL_FAILURE) {
            endpoint.meter().retract(Counter.DRILL_FAILURES);
        }
    }

    /** Every attempt is first counted as a call's first. */
    @Override
    public void retried() {
        endpoint.count(Counter.RETRIES);
        endpoint.meter().retract(Counter.ATTEMPTS);
    }

    @Override
    public void running(int calls) {
        endpoint.meter().sawRunning(calls);
        AdaptiveLimit adaptive = adaptive();
        if (adaptive != null) {
            adaptive.sawRunning(calls);
        }
    }

    private @Nullable AdaptiveLimit adaptive() {
        return endpoint.currentPipeline().bulkhead.adaptive;
    }

    private Meter attemptRan() {
        Pipeline current = endpoint.currentPipeline();
        Meter meter = (current.overflow ? endpoint.calledAsOverflow(endpoint.environment.nanos()) : current).meter;
        meter.count(Counter.ATTEMPTS);
        return meter;
    }

    private static Counter counterOf(Ending ending) {
        return switch (ending) {
            case FAILURE, DRILL_FAILURE -> Counter.FAILURES;
            case IGNORED -> Counter.IGNORED;
            case CIRCUIT_OPEN -> Counter.REJECTED_OPEN;
            case FORCED_OPEN -> Counter.REJECTED_FORCED;
            case BULKHEAD_FULL -> Counter.REJECTED_BULKHEAD;
            case RATE_LIMITED -> Counter.REJECTED_RATE_LIMIT;
        };
    }
}
