package dev.fusebox.controlplane.delivery.admission;

import dev.fusebox.controlplane.platform.store.TokenBucket;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/** Decides which agents wait to be admitted, and in what order. Thread-safe. */
final class AdmissionQueue<T> {
    /** So many are admitted as they come, at once and then each second. */
    static final int WITHOUT_WAITING = 100;

    private final Set<T> behind = new LinkedHashSet<>();
    private final Set<T> current = new LinkedHashSet<>();
    private final TokenBucket allowance;

    AdmissionQueue(LongSupplier nanos) {
        allowance = new TokenBucket(WITHOUT_WAITING, WITHOUT_WAITING, nanos);
    }

    /** Returns true if the agent is admitted now, and otherwise queues it. Nobody passes those that wait. */
    synchronized boolean arrive(T agent, boolean isBehind) {
        if (allowance.take(1, 0) && size() == 0) {
            return true;
        }
        (isBehind ? behind : current).add(agent);
        return false;
    }

    /** Queues it, whatever is allowed. */
    synchronized void add(T agent) {
        current.add(agent);
    }

    /** Those that were behind come first, and otherwise those that have waited longest. */
    synchronized List<T> take(int most) {
        List<T> taken =
                Stream.concat(behind.stream(), current.stream()).limit(most).toList();
        taken.forEach(this::remove);
        return taken;
    }

    synchronized void remove(T agent) {
        behind.remove(agent);
        current.remove(agent);
    }

    synchronized int size() {
        return behind.size() + current.size();
    }
}
