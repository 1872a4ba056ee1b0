package dev.fusebox.okhttp;

import java.time.Duration;
import okhttp3.Call;

/** Says who cancelled a call. Its caller, its own call timeout and the guard all do so in the same way. */
final class Cancellation {
    private final long started = System.nanoTime();
    private final Call call;
    private volatile boolean byGuard;

    Cancellation(Call call) {
        this.call = call;
    }

    void cancel() {
        byGuard = true;
        call.cancel();
    }

    /** Of the call's own timeout, or zero if it has none. */
    Duration timeLeft() {
        long limit = call.timeout().timeoutNanos();
        return limit == 0
                ? Duration.ZERO
                : Duration.ofMillis(Math.max(1, (limit - (System.nanoTime() - started)) / 1_000_000));
    }

    /** Only its time tells the call timeout from the caller. Its clock starts a little before this one. */
    boolean isByCaller() {
        long limit = call.timeout().timeoutNanos();
        boolean timedOut = limit > 0 && System.nanoTime() - started > limit / 4 * 3;
        return call.isCanceled() && !byGuard && !timedOut;
    }
}
