package dev.fusebox.resilience4j;

import dev.fusebox.CircuitOpenException;
import dev.fusebox.spi.DecoratedCalls;
import dev.fusebox.spi.DecoratedCalls.Ending;
import dev.fusebox.spi.DecoratedEndpoint;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Counts a call once, however many decorators of one name it passes. Nothing links their reports, so three rules stand in for that:
 *
 * <ul>
 *   <li>Attempts are counted by one kind of decorator: of those in use, the one that knows most.
 *   <li>A rejection is counted by the decorator that makes it, and by none that sees its exception.
 *   <li>A retry takes back the ending of the attempt before it. It hears of that failure on the thread that counted it.
 * </ul>
 */
final class CallCounter {
    private static final Set<String> REJECTIONS = Set.of(
            "io.github.resilience4j.circuitbreaker.CallNotPermittedException",
            "io.github.resilience4j.bulkhead.BulkheadFullException",
            "io.github.resilience4j.ratelimiter.RequestNotPermitted");

    /** The latest ending on this thread, under a hash of its circuit and its cause, so that it keeps neither alive. */
    private static final ThreadLocal<Map.@Nullable Entry<Integer, String>> LATEST = new ThreadLocal<>();

    /** It is proven once it has counted an attempt, which shows that no better kind lay around or inside it. */
    private record Counting(Kind kind, boolean proven) {}

    private final String name;
    private final String quotedName;
    private final DecoratedEndpoint endpoint;
    private final DecoratedCalls calls;
    private volatile Counting counting = new Counting(Kind.RATE_LIMITER, false);
    private volatile boolean timeLimited;

    CallCounter(String name, DecoratedEndpoint endpoint) {
        this.name = name;
        this.quotedName = "'" + name + "'";
        this.endpoint = endpoint;
        this.calls = endpoint.calls();
    }

    static Throwable unwrap(Throwable thrown) {
        Throwable cause = thrown.getCause();
        return cause != null && (thrown instanceof CompletionException || thrown instanceof ExecutionException)
                ? cause
                : thrown;
    }

    /** A call has come to a decorator of this kind. Returns whether that kind counts the attempts, as far as is known. */
    boolean enter(Kind kind) {
        if (kind.compareTo(counting.kind()) < 0) {
            learn(new Counting(kind, false));
        }
        return counting.kind() == kind;
    }

    /** As {@link #enter}, but returns whether a force-open rejects the call there. That is left to a breaker, if the calls pass one. */
    boolean isForcedOpenAt(Kind kind) {
        boolean rejects =
                enter(kind) && (kind == Kind.CIRCUIT_BREAKER || counting.proven()) && endpoint.overrideRejects();
        if (rejects) {
            rejected(Ending.FORCED_OPEN);
        }
        return rejects;
    }

    /** For the decorators that have no exception of their own for a call that they do not make. */
    CircuitOpenException forcedOpen() {
        return new CircuitOpenException(name, "An operator has forced the circuit of " + name + " open");
    }

    void succeeded(Kind kind, long nanos) {
        if (counts(kind)) {
            calls.succeeded(nanos);
        }
    }

    /** The cause is what was thrown, or else the bad result. */
    void failed(Kind kind, Object cause, long nanos) {
        Throwable thrown = cause instanceof Throwable given ? unwrap(given) : null;
        if (kind == Kind.TIME_LIMITER) {
            timeLimited = true;
        }
        if (thrown instanceof TimeoutException && (kind == Kind.TIME_LIMITER || (!timeLimited && counts(kind)))) {
            calls.attemptTimedOut();
        }
        if (counts(kind) && !isOwnRejection(cause)) {
            calls.attemptFailed(thrown, nanos);
            end(calls.isCausedByDrill(thrown, nanos) ? Ending.DRILL_FAILURE : Ending.FAILURE, cause);
        }
    }

    /** The attempt is neither a success nor a failure, or the decorator does not learn which. */
    void ignored(Kind kind, @Nullable Throwable thrown) {
        if (counts(kind) && (thrown == null || !isOwnRejection(thrown))) {
            calls.attemptIgnored();
            if (thrown == null) {
                calls.ended(Ending.IGNORED);
            } else {
                end(Ending.IGNORED, thrown);
            }
        }
    }

    void rejected(Ending ending) {
        calls.publishRejection(ending);
        end(ending, this);
    }

    void running(int count) {
        calls.running(count);
    }

    /** For a retry that is about to decide. Returns null if this attempt has not been counted as the end of its call. */
    @Nullable
    Ending takeBack(Object cause) {
        Map.Entry<Integer, String> latest = LATEST.get();
        if (latest == null || latest.getKey() != hashOf(isOwnRejection(cause) ? this : cause)) {
            return null;
        }
        LATEST.remove();
        Ending ending = Ending.valueOf(latest.getValue());
        calls.retract(ending);
        return ending;
    }

    /** The retry has decided. With no ending taken back, it lies inside the decorator that counts, which sees only the last attempt. */
    void decided(boolean retries, Object cause, @Nullable Ending taken) {
        if (!retries && taken != null) {
            calls.ended(taken);
        } else if (retries && (taken == Ending.FAILURE || taken == Ending.DRILL_FAILURE || taken == Ending.IGNORED)) {
            calls.retried();
        } else if (retries && taken == null && cause instanceof Throwable thrown && !isOwnRejection(thrown)) {
            calls.attemptFailed(thrown, 0);
            calls.retried();
        }
    }

    /** Resilience4j's exceptions name their decorator only in the message. */
    boolean isOwnRejection(Object cause) {
        Throwable thrown = cause instanceof Throwable given ? unwrap(given) : null;
        if (thrown instanceof CircuitOpenException open) {
            return open.endpoint().equals(name);
        }
        return thrown != null
                && REJECTIONS.contains(thrown.getClass().getName())
                && String.valueOf(thrown.getMessage()).contains(quotedName);
    }

    private boolean counts(Kind kind) {
        Counting known = counting;
        if (known.kind() == kind && !known.proven()) {
            learn(new Counting(kind, true));
        }
        return known.kind() == kind;
    }

    private synchronized void learn(Counting found) {
        int order = found.kind().compareTo(counting.kind());
        if (order < 0 || (order == 0 && found.proven())) {
            counting = found;
        }
    }

    private void end(Ending ending, Object cause) {
        calls.ended(ending);
        LATEST.set(Map.entry(hashOf(cause), ending.name()));
    }

    private int hashOf(Object cause) {
        Object known = cause instanceof Throwable thrown ? unwrap(thrown) : cause;
        return 31 * System.identityHashCode(this) + System.identityHashCode(known);
    }
}
