package dev.fusebox.internal.engine;

import dev.fusebox.Call;
import org.jspecify.annotations.Nullable;

/** Drives a call on its caller's thread. The methods return an outcome, as {@link Failure} describes. */
final class BlockingCall {
    private BlockingCall() {}

    static @Nullable Object run(Endpoint endpoint, CallOptions options, Call<?, ?> call) {
        long started = endpoint.environment.nanos();
        Admission admission;
        try {
            admission = Queued.await(Admission.request(endpoint, options, 1, started, started));
        } catch (InterruptedException e) {
            return Failure.interrupted(endpoint.name(), e);
        }
        if (!(admission instanceof Attempt attempt)) {
            return admission;
        }
        Object outcome = attempt(endpoint, attempt, call, null);
        if (outcome instanceof Failure failure && failure.retry() != null) {
            Retries retries = new Retries(endpoint, options, started);
            outcome = retry(endpoint, retries, call, failure);
            if (retries.hasRetried()) {
                return Failure.afterRetries(outcome, endpoint.name(), new Nesting(started));
            }
        }
        return outcome;
    }

    private static @Nullable Object retry(Endpoint endpoint, Retries retries, Call<?, ?> call, Failure first) {
        Object outcome = first;
        while (outcome instanceof Failure last) {
            long delay = retries.delayAfter(last);
            if (delay == Retries.GIVE_UP) {
                break;
            }
            try {
                if (Thread.interrupted()) {
                    throw new InterruptedException();
                }
                endpoint.environment.sleep(delay);
                Admission admission = retries.next();
                if (admission == null || !(Queued.await(admission) instanceof Attempt attempt)) {
                    break;
                }
                outcome = attempt(endpoint, attempt, call, last);
            } catch (InterruptedException e) {
                last.countAsLast();
                Failure.discard(last);
                return Failure.interrupted(endpoint.name(), e);
            }
        }
        return outcome;
    }

    /** The previous result is closed only now, because until a retry is sure to start the caller may still get it. */
    private static @Nullable Object attempt(
            Endpoint endpoint, Attempt attempt, Call<?, ?> call, @Nullable Failure previous) {
        long mark = Nesting.mark();
        long started = attempt.started;
        AttemptHandle handle = null;
        Object result = null;
        Throwable thrown = null;
        try {
            if (call instanceof AdapterCall || attempt.isTrial()) {
                handle = attempt.newHandle(new Nesting(started));
            }
            attempt.watch(Thread.currentThread(), null);
            Failure.discard(previous);
            result = handle == null ? call.call() : callWith(handle, attempt.isTrial(), call);
        } catch (Throwable t) {
            thrown = t;
        }
        boolean timedOut = attempt.stopWatch();
        if (thrown instanceof Exception && wasInterrupted(thrown) && !(timedOut && attempt.interruptedByTimeout())) {
            abandon(attempt, timedOut, previous);
            return Failure.interrupted(endpoint.name(), thrown);
        }
        if (handle != null && handle.isAbandoned() && !timedOut) {
            abandon(attempt, false, previous);
            return Failure.ignored(thrown, result);
        }
        Object outcome = timedOut ? attempt.finishLate(result, thrown) : attempt.finish(result, thrown);
        if (outcome instanceof Failure failure
                && failure.retry() != null
                && ((handle != null && handle.forbidsRetry())
                        || Nesting.retriedInside(mark, started)
                        || RetriedExceptions.areBehind(thrown, endpoint.name(), mark, started))) {
            return failure.withoutRetry();
        }
        return outcome;
    }

    private static @Nullable Object callWith(AttemptHandle handle, boolean trial, Call<?, ?> call) throws Exception {
        if (call instanceof AdapterCall adapted) {
            adapted.prepare(handle);
        }
        if (!trial) {
            return call.call();
        }
        AttemptHandle before = Nesting.enter(handle);
        try {
            return call.call();
        } finally {
            Nesting.leave(before);
        }
    }

    private static void abandon(Attempt attempt, boolean timedOut, @Nullable Failure previous) {
        if (timedOut) {
            attempt.finishUnjudged();
        } else {
            attempt.finishAbandoned(previous);
        }
    }

    private static boolean wasInterrupted(Throwable thrown) {
        return thrown instanceof InterruptedException || Thread.currentThread().isInterrupted();
    }
}
