package dev.fusebox.spi;

import dev.fusebox.Guard;
import dev.fusebox.Policy;
import org.jspecify.annotations.Nullable;

/**
 * An endpoint whose calls run through another library's decorators, and not through a guard. An adapter declares their numbers, counts
 * their calls, and follows what is pushed. Times are in nanoseconds. Thread-safe. Fusebox may add methods.
 */
public interface DecoratedEndpoint {
    /**
     * What replaces the declared numbers, and what the overrides say. A section is empty while the declared one applies or there is
     * none, and is disabled if a policy has switched it off. Immutable. Fusebox may add methods.
     */
    interface PushedPolicy extends EffectivePolicy {
        /** Whether an override rejects every call. */
        boolean forcedOpen();

        boolean forcedClosed();

        boolean noRetries();
    }

    /** The guard must be one that Fusebox made. */
    static DecoratedEndpoint of(Guard guard) {
        return AdapterGuard.of(guard).decorated();
    }

    /**
     * Gives the decorators' own numbers, with a section for each. They rank as a default from code, and the control plane shows them. A
     * description is shown as a warning, and is for numbers that a policy can only come near.
     *
     * @throws IllegalArgumentException if the policy is for another endpoint
     */
    void declare(Policy own);

    /** Sets the one action that runs, on a thread of the agent's, after the breaker's state or section or a force override has changed. */
    void onChange(Runnable action);

    /** It is the same object until something changes, and costs next to nothing to ask for. */
    PushedPolicy pushed();

    /** Whether a force-open rejects this call. A partial one draws anew each time. */
    boolean overrideRejects();

    /** Draws what a drill does to the attempt that is about to start. Null if nothing. */
    @Nullable
    DecoratedDrill drill(boolean mayWait);

    /** What an adaptive bulkhead admits at this moment, going by the {@link #calls}. {@link Integer#MAX_VALUE} for any other. */
    int adaptiveLimit();

    DecoratedCalls calls();

    DecoratedBreaker breaker();

    DecoratedRateLimit rateLimit();

    /** Notes the start of a call that may be retried, for the retry budget. */
    void retryableCallStarts();

    /**
     * The wait before the next attempt, which is taken from the budget, or -1 if there is to be none.
     *
     * @param attempts how many have been made
     * @param lastDelay what this gave for the attempt before, or 0
     * @param thrown null for a bad result
     */
    long retryDelay(int attempts, long lastDelay, @Nullable Throwable thrown);
}
