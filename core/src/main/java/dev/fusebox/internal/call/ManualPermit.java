package dev.fusebox.internal.call;

import dev.fusebox.Permit;
import dev.fusebox.Verdict;
import dev.fusebox.internal.attempt.Admission;
import dev.fusebox.internal.attempt.Attempt;
import dev.fusebox.internal.attempt.CallOptions;
import dev.fusebox.internal.attempt.Outcome;
import dev.fusebox.internal.attempt.QueuedAttempt;
import dev.fusebox.internal.drill.Injection;
import dev.fusebox.internal.endpoint.Endpoint;
import dev.fusebox.internal.observe.CallEvents;
import dev.fusebox.internal.traffic.Counter;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** An attempt in a user's hands. The attempt is reused once it ends, so this keeps a late second verdict away from it. */
final class ManualPermit implements Permit {
    private final AtomicBoolean settled = new AtomicBoolean();
    private final Endpoint endpoint;
    private final Attempt attempt;
    private final CallEvents events;

    private ManualPermit(Endpoint endpoint, Attempt attempt) {
        this.endpoint = endpoint;
        this.attempt = attempt;
        this.events = CallEvents.capture(endpoint);
    }

    static Permit acquire(Endpoint endpoint) {
        long now = endpoint.environment.nanos();
        Admission admission;
        try {
            admission = QueuedAttempt.await(Admission.request(endpoint, CallOptions.PLAIN, 1, now, now));
        } catch (InterruptedException e) {
            admission = Outcome.interrupted(endpoint.name(), e);
        }
        if (!(admission instanceof Attempt attempt)) {
            CallEvents.capture(endpoint).refused(admission, 1);
            return CallCompletion.<Permit, RuntimeException>deliver(endpoint, admission, null, null);
        }
        ManualPermit permit = new ManualPermit(endpoint, attempt);
        CallDrills drills = CallDrills.of(endpoint, CallOptions.PLAIN);
        Injection injection = drills == null ? null : drills.draw(attempt);
        try {
            attempt.watch(null, null);
        } catch (RuntimeException | Error noTimer) {
            permit.close();
            throw noTimer;
        }
        if (drills != null && injection != null) {
            permit.undergo(drills, injection);
        }
        return permit;
    }

    /** There is no call to put a drill in, so it happens before the permit is given. */
    private void undergo(CallDrills drills, Injection injection) {
        Outcome failure = null;
        try {
            drills.apply(injection, null);
        } catch (InterruptedException e) {
            close();
            failure = Outcome.interrupted(endpoint.name(), e);
        } catch (Exception injected) {
            settled.set(true);
            failure = stopWatch() ? attempt.finishLate(null, injected) : (Outcome) attempt.finish(null, injected);
            CallCompletion.conclude(endpoint, failure);
        }
        drills.ended(failure);
        if (failure != null) {
            throw (RuntimeException) Objects.requireNonNull(failure.thrown());
        }
    }

    @Override
    public void complete(Verdict verdict) {
        settle(Objects.requireNonNull(verdict, "verdict"));
    }

    @Override
    public void close() {
        settle(null);
    }

    private boolean stopWatch() {
        boolean timedOut = attempt.stopWatch();
        if (timedOut) {
            events.timeoutOf(attempt).run();
        }
        return timedOut;
    }

    /** With no verdict, the attempt was abandoned. */
    private void settle(@Nullable Verdict verdict) {
        if (!settled.compareAndSet(false, true)) {
            return;
        }
        if (stopWatch()) {
            attempt.finishUnjudged();
            endpoint.meter().count(Counter.FAILURES);
        } else if (verdict == null) {
            attempt.finishAbandoned(null);
            endpoint.count(Counter.IGNORED);
        } else {
            CallCompletion.conclude(endpoint, attempt.finishAs(verdict));
        }
    }
}
