package dev.fusebox.internal.engine;

import dev.fusebox.RetryPolicy;
import dev.fusebox.internal.retry.Delays;

/** A retry section in the form that the call path reads. */
record RetryStage(
        int maxAttempts,
        Delays delays,
        double budgetPercent,
        int budgetMinimum,
        ExceptionNames only,
        ExceptionNames never) {

    RetryStage(RetryPolicy retry) {
        this(
                retry.maxAttempts(),
                Delays.of(retry),
                retry.budgetPercent(),
                retry.budgetMinimum(),
                new ExceptionNames(retry.retryExceptions()),
                new ExceptionNames(retry.ignoreExceptions()));
    }

    boolean allows(Throwable thrown) {
        return only.allows(thrown) && !never.includes(thrown);
    }
}
