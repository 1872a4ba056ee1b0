package dev.fusebox.internal.attempt;

import dev.fusebox.CallRejectedException;
import dev.fusebox.InjectedFailureException;
import dev.fusebox.Verdict;
import dev.fusebox.internal.breaker.OutcomeRules;
import dev.fusebox.internal.failure.Wrappers;
import org.jspecify.annotations.Nullable;

/** What an exception means, from what code and the policy say of it. */
public final class ExceptionVerdicts {

    private ExceptionVerdicts() {}

    /** Code speaks first; the policy can only turn what code calls a failure into less. */
    public static Verdict verdictOn(Throwable thrown, CallOptions options, OutcomeRules counting) {
        if (!(thrown instanceof Exception) || thrown instanceof InterruptedException) {
            return Verdict.IGNORED;
        }
        if (thrown instanceof InjectedFailureException) {
            return Verdict.FAILURE;
        }
        Verdict verdict = options.exceptions().on(thrown);
        if (!isFailure(verdict)) {
            return verdict;
        }
        if (counting.ignored().includes(thrown)) {
            return Verdict.IGNORED;
        }
        return rejectionBehind(thrown) != null ? Verdict.PERMANENT_FAILURE : verdict;
    }

    /** The rejection by a guard inside the call that led to this exception, whatever it has been wrapped in since. */
    static @Nullable CallRejectedException rejectionBehind(Throwable thrown) {
        for (Throwable cause : Wrappers.withCauses(thrown)) {
            if (cause instanceof CallRejectedException rejection) {
                return rejection;
            }
        }
        return null;
    }

    public static boolean isFailure(Verdict verdict) {
        return !verdict.equals(Verdict.SUCCESS) && !verdict.equals(Verdict.IGNORED);
    }
}
