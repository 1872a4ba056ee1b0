package dev.fusebox.internal.attempt;

import dev.fusebox.internal.failure.Wrappers;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * The exceptions of the latest calls that failed after retries. An attempt that fails with one of them had that call inside
 * it, whichever threads lay between the two. Each such call takes the next <em>mark</em>.
 */
public final class RetriedExceptions {
    private static final int KEPT = 1024;

    private static final AtomicLong MARKS = new AtomicLong();
    private static final AtomicReferenceArray<@Nullable Entry> LATEST = new AtomicReferenceArray<>(KEPT);

    private record Entry(WeakReference<Throwable> thrown, String endpoint, long started) {}

    private RetriedExceptions() {}

    static long mark() {
        return MARKS.get();
    }

    /** Returns the call's mark. A call that ended in a bad result has no exception. */
    static long add(@Nullable Throwable thrown, String endpoint, long started) {
        long mark = MARKS.incrementAndGet();
        if (thrown != null) {
            LATEST.set((int) (mark % KEPT), new Entry(new WeakReference<>(Wrappers.unwrap(thrown)), endpoint, started));
        }
        return mark;
    }

    /**
     * Whether an attempt's exception comes from a call that began and failed during it. Calls of its own endpoint are passed
     * over, since a client may throw one instance at every call that runs beside it.
     */
    @SuppressWarnings("ReferenceEquality") // An equal exception is another failure.
    public static boolean areBehind(@Nullable Throwable thrown, String endpoint, long mark, long attemptStarted) {
        long newest = MARKS.get();
        if (thrown == null || newest == mark) {
            return false;
        }
        List<Throwable> causes = Wrappers.withCauses(thrown);
        for (long next = newest; next > Math.max(mark, newest - KEPT); next--) {
            Entry entry = LATEST.get((int) (next % KEPT));
            if (entry == null
                    || entry.started() - attemptStarted < 0
                    || entry.endpoint().equals(endpoint)) {
                continue;
            }
            Throwable retried = entry.thrown().get();
            if (causes.stream().anyMatch(cause -> cause == retried)) {
                return true;
            }
        }
        return false;
    }
}
