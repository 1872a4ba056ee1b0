package dev.fusebox.internal.attempt;

import dev.fusebox.internal.retry.PendingRetry;
import dev.fusebox.internal.traffic.Counter;
import java.lang.System.Logger.Level;
import java.net.http.HttpResponse;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * How an attempt or a call has ended. A plain success has none, so that it allocates nothing: where the engine passes an outcome as
 * an Object, that is either one of these or the call's own result.
 *
 * @param ending what the call counts as if it ends here
 * @param thrown what the caller gets, or null if it gets the result
 * @param retry what to do about a retry, or null if there must be none
 * @param retriedIn the call's place among other guarded calls, if it has failed after retries
 */
public record Outcome(
        Counter ending,
        @Nullable Throwable thrown,
        @Nullable Object result,
        boolean allowsFallback,
        @Nullable PendingRetry retry,
        @Nullable CallNesting retriedIn)
        implements Admission {

    private static final System.Logger LOG = System.getLogger("dev.fusebox");
    private static final boolean HAS_HTTP_CLIENT =
            ModuleLayer.boot().findModule("java.net.http").isPresent();

    Outcome(
            Counter ending,
            @Nullable Throwable thrown,
            @Nullable Object result,
            boolean allowsFallback,
            @Nullable PendingRetry retry) {
        this(ending, thrown, result, allowsFallback, retry, null);
    }

    static Outcome rejection(Counter ending, RuntimeException rejection) {
        return new Outcome(ending, rejection, null, true, null);
    }

    public static Outcome ignored(@Nullable Throwable thrown, @Nullable Object result) {
        return new Outcome(Counter.IGNORED, thrown, result, false, null);
    }

    /** Sets the current thread's interrupt flag, which the caller must see. */
    public static Outcome interrupted(String endpoint, Throwable cause) {
        Thread.currentThread().interrupt();
        CancellationException cancelled = new CancellationException("The call to " + endpoint + " was interrupted");
        cancelled.initCause(cause);
        return ignored(cancelled, null);
    }

    /** For a caller that leaves before its call ends. Like a success, it is not counted as it leaves the engine. */
    public Outcome countedElsewhere() {
        return new Outcome(Counter.SUCCESSES, thrown, result, allowsFallback, retry);
    }

    /** No retry has followed after all, so a breaker that counts calls hears of it now. */
    public void countAsLast() {
        if (retry != null) {
            retry.ifLast().run();
        }
    }

    public Outcome withoutRetry() {
        countAsLast();
        return new Outcome(ending, thrown, result, allowsFallback, null);
    }

    /** The last outcome of a call that has retried, or had a call inside it that did. Only a failure is changed. */
    public static @Nullable Object afterRetries(@Nullable Object outcome, String endpoint, CallNesting nesting) {
        if (!(outcome instanceof Outcome last) || last.ending != Counter.FAILURES) {
            return outcome;
        }
        nesting.failedAfterRetries(endpoint, last.thrown);
        return new Outcome(last.ending, last.thrown, last.result, last.allowsFallback, last.retry, nesting);
    }

    /** The caller gets this failure, or one that its fallback made of it. */
    public void reachesCaller() {
        if (retriedIn != null) {
            retriedIn.tellOuterAttempts();
        }
    }

    /** The module is asked first, since a trimmed runtime may not have it. */
    private static boolean isJdkResponse(Object result) {
        return HAS_HTTP_CLIENT && result instanceof HttpResponse;
    }

    /** Closes the result in an outcome that nobody will see. */
    public static void discard(@Nullable Object outcome) {
        Object result = outcome instanceof Outcome failure ? failure.result : outcome;
        if (result != null && isJdkResponse(result)) {
            result = ((HttpResponse<?>) result).body();
        }
        if (result instanceof AutoCloseable closeable) {
            try {
                closeable.close();
            } catch (Exception e) {
                if (e instanceof InterruptedException) {
                    Thread.currentThread().interrupt();
                }
                LOG.log(Level.WARNING, "Could not close a discarded result", e);
            }
        }
    }
}
