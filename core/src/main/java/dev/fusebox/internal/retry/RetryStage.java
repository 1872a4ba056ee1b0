package dev.fusebox.internal.retry;

import dev.fusebox.RetryPolicy;
import dev.fusebox.internal.failure.ExceptionNames;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** An endpoint's retry section, with the budget that outlasts every edit. Times are in nanoseconds. */
public final class RetryStage {
    public static final long GIVE_UP = -1;

    public final RetryBudget budget;

    private final int maxAttempts;
    private final Delays delays;
    private final double budgetPercent;
    private final int budgetMinimum;
    private final ExceptionNames only;
    private final ExceptionNames never;

    public RetryStage(RetryPolicy section, RetryBudget budget) {
        this.budget = budget;
        maxAttempts = section.maxAttempts();
        delays = Delays.of(section);
        budgetPercent = section.budgetPercent();
        budgetMinimum = section.budgetMinimum();
        only = ExceptionNames.of(section.retryExceptions());
        never = ExceptionNames.of(section.ignoreExceptions());
    }

    public boolean allowsMoreThan(int attempts) {
        return attempts < maxAttempts;
    }

    /** A result that was judged a failure has no exception. */
    public boolean covers(@Nullable Throwable thrown) {
        return thrown == null || (only.allows(thrown) && !never.includes(thrown));
    }

    /** The wait after so many attempts, or {@link #GIVE_UP} if the dependency has asked for one that is too long. */
    public long delayAfter(int attempts, long lastDelay, @Nullable Duration asked, double random) {
        long backoff = delays.before(attempts, lastDelay, random);
        if (asked == null) {
            return backoff;
        }
        return asked.compareTo(Duration.ofNanos(delays.max())) > 0 ? GIVE_UP : Math.max(backoff, asked.toNanos());
    }

    public boolean trySpend(long now) {
        return budget.trySpend(budgetPercent, budgetMinimum, now);
    }
}
