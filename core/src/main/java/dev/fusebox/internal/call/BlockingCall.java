package dev.fusebox.internal.call;

import dev.fusebox.Call;
import dev.fusebox.internal.attempt.Admission;
import dev.fusebox.internal.attempt.Attempt;
import dev.fusebox.internal.attempt.AttemptHandle;
import dev.fusebox.internal.attempt.CallNesting;
import dev.fusebox.internal.attempt.CallOptions;
import dev.fusebox.internal.attempt.Outcome;
import dev.fusebox.internal.attempt.QueuedAttempt;
import dev.fusebox.internal.attempt.RetriedExceptions;
import dev.fusebox.internal.drill.Injection;
import dev.fusebox.internal.endpoint.Endpoint;
import dev.fusebox.internal.observe.CallEvents;
import dev.fusebox.internal.retry.RetryStage;
import org.jspecify.annotations.Nullable;

/** Drives a call on its caller's thread. The methods return an outcome, as {@link Outcome} describes. */
final class BlockingCall {
    private BlockingCall() {}

    static @Nullable Object run(Endpoint endpoint, CallOptions options, Call<?, ?> call) {
        long started = endpoint.environment.nanos();
        Admission admission;
        try {
            admission = QueuedAttempt.await(Admission.request(endpoint, options, 1, started, started));
        } catch (InterruptedException e) {
            return Outcome.interrupted(endpoint.name(), e);
        }
        if (!(admission instanceof Attempt attempt)) {
            CallEvents.capture(endpoint).refused(admission, 1);
            return admission;
        }
        CallDrills drills = CallDrills.of(endpoint, options);
        Object outcome = attempt(endpoint, attempt, call, null, drills);
        if (outcome instanceof Outcome failure && failure.retry() != null) {
            CallRetries retries = new CallRetries(endpoint, options, started, CallEvents.capture(endpoint));
            outcome = retry(endpoint, retries, call, failure, drills);
            if (retries.hasRetried()) {
                outcome = Outcome.afterRetries(outcome, endpoint.name(), new CallNesting(started));
            }
        }
        if (drills != null) {
            drills.ended(outcome);
        }
        return outcome;
    }

    private static @Nullable Object retry(
            Endpoint endpoint, CallRetries retries, Call<?, ?> call, Outcome first, @Nullable CallDrills drills) {
        Object outcome = first;
        while (outcome instanceof Outcome last) {
            long delay = retries.delayAfter(last);
            if (delay == RetryStage.GIVE_UP) {
                break;
            }
            try {
                if (Thread.interrupted()) {
                    throw new InterruptedException();
                }
                endpoint.environment.sleep(delay);
                Admission requested = retries.next();
                Admission admission = requested == null ? null : QueuedAttempt.await(requested);
                if (!(admission instanceof Attempt attempt)) {
                    CallEvents.capture(endpoint).refused(admission, retries.attempts());
                    break;
                }
                outcome = attempt(endpoint, attempt, call, last, drills);
            } catch (InterruptedException e) {
                last.countAsLast();
                Outcome.discard(last);
                return Outcome.interrupted(endpoint.name(), e);
            }
        }
        return outcome;
    }

    /** The previous result is closed only now, because until a retry is sure to start the caller may still get it. */
    private static @Nullable Object attempt(
            Endpoint endpoint,
            Attempt attempt,
            Call<?, ?> call,
            @Nullable Outcome previous,
            @Nullable CallDrills drills) {
        long mark = CallNesting.mark();
        long started = attempt.started;
        AttemptHandle handle = null;
        Object result = null;
        Throwable thrown = null;
        try {
            if (call instanceof AdapterCall || attempt.isTrial()) {
                handle = attempt.newHandle(CallNesting.running());
            }
            Injection injection = drills == null ? null : drills.draw(attempt);
            attempt.watch(Thread.currentThread(), null);
            Outcome.discard(previous);
            if (drills != null && injection != null) {
                drills.apply(injection, handle);
            }
            result = handle == null ? call.call() : callWith(handle, attempt.isTrial(), call);
        } catch (Throwable t) {
            thrown = t;
        }
        Object outcome = finish(endpoint, attempt, handle, result, thrown, previous);
        if (outcome instanceof Outcome failure
                && failure.retry() != null
                && ((handle != null && handle.forbidsRetry())
                        || CallNesting.retriedInside(mark, started)
                        || RetriedExceptions.areBehind(thrown, endpoint.name(), mark, started))) {
            return failure.withoutRetry();
        }
        return outcome;
    }

    /** As one method with {@link #attempt}, it would be too long for the JIT to inline. */
    private static @Nullable Object finish(
            Endpoint endpoint,
            Attempt attempt,
            @Nullable AttemptHandle handle,
            @Nullable Object result,
            @Nullable Throwable thrown,
            @Nullable Outcome previous) {
        boolean timedOut = attempt.stopWatch();
        if (timedOut) {
            CallEvents.capture(endpoint).timeoutOf(attempt).run();
        }
        if (thrown instanceof Exception && wasInterrupted(thrown) && !(timedOut && attempt.interruptedByTimeout())) {
            abandon(attempt, timedOut, previous);
            return Outcome.interrupted(endpoint.name(), thrown);
        }
        if (handle != null && handle.isAbandoned() && !timedOut) {
            abandon(attempt, false, previous);
            return Outcome.ignored(thrown, result);
        }
        return timedOut ? attempt.finishLate(result, thrown) : attempt.finish(result, thrown);
    }

    private static @Nullable Object callWith(AttemptHandle handle, boolean trial, Call<?, ?> call) throws Exception {
        if (call instanceof AdapterCall adapted) {
            adapted.prepare(handle);
        }
        if (!trial) {
            return call.call();
        }
        AttemptHandle before = CallNesting.enter(handle);
        try {
            return call.call();
        } finally {
            CallNesting.leave(before);
        }
    }

    private static void abandon(Attempt attempt, boolean timedOut, @Nullable Outcome previous) {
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
