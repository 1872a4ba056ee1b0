package dev.fusebox.internal.endpoint;

import java.lang.ref.WeakReference;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The endpoints that are not reported by name. The most recently asked for are kept, so that their breakers remember. Any
 * other lasts while a guard or a call holds it. Not thread-safe.
 */
public final class OverflowEndpoints {
    public static final int RECENT = 1000;

    /** Each key is the very string that its endpoint holds, so an entry lasts at least as long as its endpoint. */
    private final Map<String, WeakReference<Endpoint>> all = new WeakHashMap<>();

    private final Set<Endpoint> recent = new LinkedHashSet<>();

    /** Makes it the most recent, if it is here. */
    @Nullable
    Endpoint find(String name) {
        WeakReference<Endpoint> reference = all.get(name);
        Endpoint endpoint = reference == null ? null : reference.get();
        if (endpoint != null) {
            keep(endpoint);
        }
        return endpoint;
    }

    void add(Endpoint endpoint) {
        all.remove(endpoint.name());
        all.put(endpoint.name(), new WeakReference<>(endpoint));
        keep(endpoint);
    }

    void remove(Endpoint endpoint) {
        recent.remove(endpoint);
        all.remove(endpoint.name());
    }

    List<Endpoint> all() {
        return all.values().stream()
                .map(WeakReference::get)
                .filter(Objects::nonNull)
                .toList();
    }

    private void keep(Endpoint endpoint) {
        recent.remove(endpoint);
        recent.add(endpoint);
        if (recent.size() > RECENT) {
            Iterator<Endpoint> oldestFirst = recent.iterator();
            // A timer would keep it in memory.
            oldestFirst.next().rest();
            oldestFirst.remove();
        }
    }
}
