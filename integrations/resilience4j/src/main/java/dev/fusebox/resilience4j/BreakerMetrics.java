package dev.fusebox.resilience4j;

import dev.fusebox.spi.DecoratedBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;

/**
 * The agent's counts as Resilience4j gives them. The agent does not keep which of the slow calls failed, so as few are taken to have
 * failed as the counts allow.
 *
 * @param enough how many calls it takes for a rate
 */
record BreakerMetrics(DecoratedBreaker.Counts counts, int enough, long notPermitted) implements CircuitBreaker.Metrics {
    @Override
    public float getFailureRate() {
        return rateOf(counts.failures());
    }

    @Override
    public float getSlowCallRate() {
        return rateOf(counts.slowCalls());
    }

    @Override
    public int getNumberOfSlowCalls() {
        return (int) counts.slowCalls();
    }

    @Override
    public int getNumberOfSlowSuccessfulCalls() {
        return Math.min(getNumberOfSlowCalls(), getNumberOfSuccessfulCalls());
    }

    @Override
    public int getNumberOfSlowFailedCalls() {
        return getNumberOfSlowCalls() - getNumberOfSlowSuccessfulCalls();
    }

    @Override
    public int getNumberOfBufferedCalls() {
        return (int) counts.calls();
    }

    @Override
    public int getNumberOfFailedCalls() {
        return (int) counts.failures();
    }

    @Override
    public long getNumberOfNotPermittedCalls() {
        return notPermitted;
    }

    @Override
    public int getNumberOfSuccessfulCalls() {
        return (int) (counts.calls() - counts.failures());
    }

    private float rateOf(long some) {
        return counts.calls() < enough ? -1 : some * 100f / counts.calls();
    }
}
