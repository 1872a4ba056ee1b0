package dev.fusebox.internal.events;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The events of many endpoints, first in and first out. When there are too many, the endpoint with the most loses its
 * oldest, so a noisy one cannot push out the others. Each endpoint's latest stays. It is not thread-safe.
 */
public final class FairQueue<T> {
    /** More than the endpoints that an agent can have at once. Only names that come and go reach it, and the oldest then go. */
    static final int MAX_ENDPOINTS = 15_000;

    private record Entry<T>(long position, String endpoint, T event) {}

    private final NavigableMap<Long, Entry<T>> inOrder = new TreeMap<>();
    private final Map<String, Deque<Entry<T>>> byEndpoint = new HashMap<>();
    /** The same queues, longest first and then oldest first. One is taken out while it changes. */
    private final NavigableSet<Deque<Entry<T>>> byLength =
            new TreeSet<>(Comparator.<Deque<Entry<T>>>comparingInt(queue -> -queue.size())
                    .thenComparingLong(queue -> queue.getFirst().position()));

    private long added;

    public void add(String endpoint, T event) {
        Entry<T> entry = new Entry<>(added++, endpoint, event);
        Deque<Entry<T>> queue = byEndpoint.computeIfAbsent(endpoint, name -> new ArrayDeque<>(1));
        if (!queue.isEmpty()) {
            byLength.remove(queue);
        }
        queue.addLast(entry);
        byLength.add(queue);
        inOrder.put(entry.position(), entry);
    }

    /** The oldest event, or null if there is none. */
    public @Nullable T poll() {
        if (inOrder.isEmpty()) {
            return null;
        }
        String endpoint = inOrder.firstEntry().getValue().endpoint();
        return removeFirst(Objects.requireNonNull(byEndpoint.get(endpoint)));
    }

    /**
     * Drops events until only so many are left, or one for each endpoint. Returns how many it dropped.
     *
     * @param onDrop told each dropped event that has a later one of its endpoint, and the next of those
     */
    public int trimTo(int capacity, BiConsumer<T, T> onDrop) {
        int before = inOrder.size();
        while (inOrder.size() > Math.max(capacity, Math.min(byEndpoint.size(), MAX_ENDPOINTS))) {
            Deque<Entry<T>> longest = byLength.first();
            T dropped = removeFirst(longest);
            if (!longest.isEmpty()) {
                onDrop.accept(dropped, longest.getFirst().event());
            }
        }
        return before - inOrder.size();
    }

    private T removeFirst(Deque<Entry<T>> queue) {
        byLength.remove(queue);
        Entry<T> entry = queue.removeFirst();
        inOrder.remove(entry.position());
        if (queue.isEmpty()) {
            byEndpoint.remove(entry.endpoint());
        } else {
            byLength.add(queue);
        }
        return entry.event();
    }
}
