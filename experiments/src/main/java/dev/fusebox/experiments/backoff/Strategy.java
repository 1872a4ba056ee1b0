package dev.fusebox.experiments.backoff;

import dev.fusebox.Backoff;
import dev.fusebox.RetryPolicy;
import dev.fusebox.internal.retry.Delays;
import java.time.Duration;

/**
 * The five ways to wait, each with its published cost at 100 clients. The figures are Marc Brooker's (AWS Architecture
 * Blog, 2015): his simulator's mean of 100 runs.
 */
enum Strategy {
    NONE("None", Backoff.FIXED, 0, 2_425, 2_036),
    EXPONENTIAL("Exponential", Backoff.EXPONENTIAL, 10, 1_851, 62_984),
    EQUAL_JITTER("Equal jitter", Backoff.EQUAL_JITTER, 10, 812, 6_552),
    FULL_JITTER("Full jitter", Backoff.FULL_JITTER, 10, 796, 4_965),
    DECORRELATED_JITTER("Decorrelated jitter", Backoff.DECORRELATED_JITTER, 5, 1_003, 4_559);

    static final int PUBLISHED_CLIENTS = 100;

    private final String label;
    private final Backoff backoff;
    private final int baseMillis;
    private final int publishedCalls;
    private final int publishedMillis;

    Strategy(String label, Backoff backoff, int baseMillis, int publishedCalls, int publishedMillis) {
        this.label = label;
        this.backoff = backoff;
        this.baseMillis = baseMillis;
        this.publishedCalls = publishedCalls;
        this.publishedMillis = publishedMillis;
    }

    String label() {
        return label;
    }

    Delays delays() {
        return Delays.of(RetryPolicy.builder()
                .backoff(backoff)
                .baseDelay(Duration.ofMillis(baseMillis))
                .multiplier(2)
                .maxDelay(Duration.ofSeconds(2))
                .build());
    }

    Cost published() {
        return new Cost(publishedCalls, publishedMillis);
    }
}
