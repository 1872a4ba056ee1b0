package dev.fusebox.internal.engine;

import dev.fusebox.internal.format.Texts;
import java.lang.System.Logger.Level;
import java.lang.ref.WeakReference;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * An engine's endpoints, by name. So that names with ids in them cannot fill the heap, only so many without an exact
 * policy are kept. One that comes after those is overflow: it has no breaker, is counted under {@link #OVERFLOW}, and
 * lasts only while a guard or a call holds it, which is just as long as its bulkhead has anything to remember.
 */
final class Endpoints {
    static final int LIMIT = 2000;
    static final String OVERFLOW = "(overflow)";

    private static final System.Logger LOG = System.getLogger("dev.fusebox");

    private final ReentrantLock lock = new ReentrantLock();
    private final Surroundings surroundings;
    private final Map<String, Endpoint> kept = new ConcurrentHashMap<>();
    /** Each key is the very string that its endpoint holds, and nothing else does. */
    private final Map<String, WeakReference<Endpoint>> overflowing = new WeakHashMap<>();

    private int withoutExactPolicy;

    Endpoints(Surroundings surroundings) {
        this.surroundings = surroundings;
    }

    Endpoint named(String name) {
        Endpoint known = kept.get(name);
        return known != null ? known : register(Texts.checkName("endpoint", name));
    }

    /** Those that are kept, which are those that are reported. */
    Collection<Endpoint> all() {
        return Collections.unmodifiableCollection(kept.values());
    }

    /** Brings the endpoints under new directives. Overflow catches up on its next call, unless it has waiters or now an exact policy. */
    void refresh() {
        List<Endpoint> stillHeld;
        lock.lock();
        try {
            Set<String> exact = exactEndpoints();
            exact.forEach(this::promote);
            withoutExactPolicy = (int)
                    kept.keySet().stream().filter(name -> !exact.contains(name)).count();
            stillHeld = overflowing.values().stream()
                    .map(WeakReference::get)
                    .filter(Objects::nonNull)
                    .toList();
        } finally {
            lock.unlock();
        }
        kept.values().forEach(Endpoint::refresh);
        stillHeld.stream().filter(Endpoint::hasWaiters).forEach(Endpoint::refresh);
    }

    private Endpoint register(String name) {
        Endpoint endpoint;
        boolean firstOverflow = false;
        lock.lock();
        try {
            endpoint = kept.containsKey(name) ? kept.get(name) : stillOverflowing(name);
            if (endpoint != null) {
                return endpoint;
            }
            if (withoutExactPolicy < LIMIT || exactEndpoints().contains(name)) {
                endpoint = keep(name);
            } else {
                firstOverflow = !kept.containsKey(OVERFLOW);
                endpoint = overflow(name);
            }
        } finally {
            lock.unlock();
        }
        // Logging is a user's code, so it waits until the lock is free.
        if (firstOverflow) {
            LOG.log(
                    Level.WARNING,
                    "There are more than " + LIMIT + " endpoints without an exact policy, so from " + name
                            + " on, new ones get no breaker and are reported together as " + OVERFLOW
                            + ". Does a name hold an id?");
        }
        endpoint.logPolicy();
        return endpoint;
    }

    private Endpoint keep(String name) {
        Endpoint endpoint = new Endpoint(name, surroundings, Accounts.open());
        kept.put(name, endpoint);
        withoutExactPolicy += exactEndpoints().contains(name) ? 0 : 1;
        endpoint.announce();
        return endpoint;
    }

    @SuppressWarnings("StringCopy")
    private Endpoint overflow(String name) {
        Endpoint together = kept.containsKey(OVERFLOW) ? kept.get(OVERFLOW) : keep(OVERFLOW);
        Endpoint endpoint =
                new Endpoint(new String(name), surroundings, together.accounts().asOverflow());
        overflowing.remove(name);
        overflowing.put(endpoint.name(), new WeakReference<>(endpoint));
        return endpoint;
    }

    private void promote(String name) {
        Endpoint endpoint = stillOverflowing(name);
        if (endpoint != null) {
            overflowing.remove(name);
            endpoint.leaveOverflow();
            kept.put(name, endpoint);
        }
    }

    private @Nullable Endpoint stillOverflowing(String name) {
        WeakReference<Endpoint> reference = overflowing.get(name);
        return reference == null ? null : reference.get();
    }

    private Set<String> exactEndpoints() {
        return surroundings.directives().get().policies().exactEndpoints();
    }
}
