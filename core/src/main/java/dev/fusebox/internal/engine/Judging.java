package dev.fusebox.internal.engine;

import dev.fusebox.CallRejectedException;
import dev.fusebox.Verdict;
import java.util.concurrent.CancellationException;

/** What an exception means, from what code and the policy say of it. */
final class Judging {
    private Judging() {}

    /** Code speaks first; the policy can only turn what code calls a failure into less. */
    static Verdict verdictOn(Throwable thrown, CallOptions options, Counting counting) {
        if (!(thrown instanceof Exception)
                || thrown instanceof CancellationException
                || thrown instanceof InterruptedException) {
            return Verdict.IGNORED;
        }
        Verdict verdict = options.exceptions().on(thrown);
        if (!isFailure(verdict)) {
            return verdict;
        }
        if (counting.ignored().includes(thrown)) {
            return Verdict.IGNORED;
        }
        return thrown instanceof CallRejectedException ? Verdict.PERMANENT_FAILURE : verdict;
    }

    static boolean isFailure(Verdict verdict) {
        return !verdict.equals(Verdict.SUCCESS) && !verdict.equals(Verdict.IGNORED);
    }
}
