package dev.fusebox.internal.traffic;

import dev.fusebox.CircuitState;
import dev.fusebox.Statistics;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** One endpoint's totals, with how it stood when they were read. */
public record EndpointStatistics(
        String endpoint, CircuitState state, Totals totals, int running, int queued, OptionalInt bulkheadLimit)
        implements Statistics {

    @Override
    public long successes() {
        return totals.count(Counter.SUCCESSES);
    }

    @Override
    public long failures() {
        return totals.count(Counter.FAILURES);
    }

    @Override
    public long ignored() {
        return totals.count(Counter.IGNORED);
    }

    @Override
    public long rejections() {
        return Stream.of(Rejection.values()).mapToLong(this::rejections).sum();
    }

    @Override
    public long rejections(Rejection cause) {
        return totals.count(
                switch (cause) {
                    case OPEN -> Counter.REJECTED_OPEN;
                    case FORCED -> Counter.REJECTED_FORCED;
                    case BULKHEAD -> Counter.REJECTED_BULKHEAD;
                    case TIMEOUT -> Counter.REJECTED_TIMEOUT;
                    case RATE_LIMIT -> Counter.REJECTED_RATE_LIMIT;
                });
    }

    @Override
    public long attempts() {
        return totals.count(Counter.ATTEMPTS);
    }

    @Override
    public long retries() {
        return totals.count(Counter.RETRIES);
    }

    @Override
    public long hedges() {
        return totals.count(Counter.HEDGES);
    }

    @Override
    public long hedgeWins() {
        return totals.count(Counter.HEDGE_WINS);
    }

    @Override
    public long drillAttempts() {
        return totals.count(Counter.DRILL_ATTEMPTS);
    }

    @Override
    public long callsLostToDrills() {
        return totals.count(Counter.DRILL_FAILURES) + totals.count(Counter.DRILL_REJECTIONS);
    }

    @Override
    public long timeouts() {
        return totals.count(Counter.TIMEOUTS);
    }

    @Override
    public long slowAttempts() {
        return totals.count(Counter.SLOW);
    }

    @Override
    public long attemptsOverRateLimit() {
        return totals.count(Counter.OVER_RATE_LIMIT);
    }

    @Override
    public long fallbacks() {
        return totals.count(Counter.FALLBACKS);
    }

    @Override
    public Latency successLatency() {
        return totals.successes();
    }

    @Override
    public Latency failureLatency() {
        return totals.failures();
    }

    @Override
    public String toString() {
        return endpoint + ": " + state + ", " + running + " running, " + queued + " queued, " + totals.counts();
    }
}
