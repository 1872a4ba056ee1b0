package dev.fusebox.internal.decorated;

import dev.fusebox.InjectedFailureException;
import dev.fusebox.internal.drill.Injection;
import dev.fusebox.internal.endpoint.Endpoint;
import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.internal.traffic.DrillCounts;
import dev.fusebox.internal.traffic.Meter;
import dev.fusebox.spi.DecoratedDrill;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** An injection that an adapter carries out. It sees attempts, so each counts as a call. */
record DrillView(Injection injection, Endpoint endpoint) implements DecoratedDrill {
    @Override
    public Duration delay() {
        return Duration.ofNanos(injection.delayNanos());
    }

    @Override
    public void sleep() {
        long started = endpoint.environment.nanos();
        try {
            for (long step = nextStep(started); step > 0; step = nextStep(started)) {
                endpoint.environment.sleep(step);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public @Nullable InjectedFailureException failure() {
        return injection.failure() == null ? null : injection.exception();
    }

    @Override
    public void ended(boolean failed) {
        Meter meter = endpoint.meter();
        meter.count(Counter.DRILL_ATTEMPTS);
        injection.drillIds().forEach(id -> meter.drills().count(id, failed ? DrillCounts.FAILED : DrillCounts.PASSED));
    }

    private long nextStep(long started) {
        return injection.nextStep(endpoint.currentPipeline().overrides.drills(), started, endpoint.environment.nanos());
    }
}
