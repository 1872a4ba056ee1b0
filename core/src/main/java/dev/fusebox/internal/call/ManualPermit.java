package dev.fusebox.internal.call;

import dev.fusebox.Permit;
import dev.fusebox.Verdict;
import dev.fusebox.internal.attempt.Admission;
import dev.fusebox.internal.attempt.Attempt;
import dev.fusebox.internal.attempt.CallOptions;
import dev.fusebox.internal.attempt.Outcome;
import dev.fusebox.internal.attempt.QueuedAttempt;
import dev.fusebox.internal.endpoint.Endpoint;
import dev.fusebox.internal.traffic.Counter;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** An attempt in a user's hands. The attempt is reused once it ends, so this keeps a late second verdict away from it. */
final class ManualPermit implements Permit {
    private final AtomicBoolean settled = new AtomicBoolean();
    private final Endpoint endpoint;
    private final Attempt attempt;

    private ManualPermit(Endpoint endpoint, Attempt attempt) {
        this.endpoint = endpoint;
        this.attempt = attempt;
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
            return CallCompletion.<Permit, RuntimeException>deliver(endpoint, admission, null);
        }
        Permit permit = new ManualPermit(endpoint, attempt);
        try {
            attempt.watch(null, null);
        } catch (RuntimeException | Error noTimer) {
            permit.close();
            throw noTimer;
        }
        return permit;
    }

    @Override
    public void complete(Verdict verdict) {
        settle(Objects.requireNonNull(verdict, "verdict"));
    }

    @Override
    public void close() {
        settle(null);
    }

    /** With no verdict, the attempt was abandoned. */
    private void settle(@Nullable Verdict verdict) {
        if (!settled.compareAndSet(false, true)) {
            return;
        }
        if (attempt.stopWatch()) {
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
