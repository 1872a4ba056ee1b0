package dev.fusebox.micrometer;

import dev.fusebox.CircuitState;
import dev.fusebox.Statistics;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Chooses the endpoints that get meters: those whose circuit is not closed, and then the busiest. One gives way only to
 * another that is more than twice as busy, and never to a name that was used once, since a monitoring system keeps every
 * series that it has seen. Not thread-safe.
 */
final class EndpointSelection {
    /** With an update every five seconds, a call counts half after ten minutes. */
    private static final double DECAY = Math.pow(0.5, 1.0 / 120);

    private static final double NOT_CLOSED = 1e15;

    private record Use(String endpoint, long calls, double recentCalls, boolean closed) {
        double weight() {
            return closed ? recentCalls : NOT_CLOSED;
        }
    }

    private final Set<String> chosen = new HashSet<>();
    private final int limit;
    private Map<String, Use> uses = Map.of();

    /** Once names come and go, even a free place is kept for one that is used again. */
    private boolean evicting;

    EndpointSelection(int limit) {
        this.limit = limit;
    }

    Set<String> update(Collection<Statistics> endpoints) {
        Map<String, Use> now = new HashMap<>();
        endpoints.forEach(statistics -> now.put(statistics.endpoint(), use(statistics)));
        uses = now;
        evicting |= chosen.retainAll(now.keySet());

        List<Use> busiestFirst = now.values().stream()
                .sorted(Comparator.comparingDouble(Use::weight).reversed())
                .toList();
        Deque<Use> holders = new ArrayDeque<>(busiestFirst.stream()
                .filter(use -> chosen.contains(use.endpoint()))
                .toList());
        for (Use use : busiestFirst.stream()
                .filter(other -> !chosen.contains(other.endpoint()))
                .toList()) {
            if (chosen.size() < limit && (!evicting || use.weight() > 1)) {
                chosen.add(use.endpoint());
            } else if (!holders.isEmpty()
                    && use.weight() > 1 + 2 * holders.getLast().weight()) {
                chosen.remove(holders.removeLast().endpoint());
                chosen.add(use.endpoint());
            }
        }
        return Set.copyOf(chosen);
    }

    private Use use(Statistics statistics) {
        long calls = statistics.successes() + statistics.failures() + statistics.ignored() + statistics.rejections();
        Use before = uses.get(statistics.endpoint());
        // Fewer than before means that it was evicted, and has come back with counts from zero.
        double recent = before == null || calls < before.calls()
                ? calls
                : before.recentCalls() * DECAY + (calls - before.calls());
        return new Use(statistics.endpoint(), calls, recent, statistics.state() == CircuitState.CLOSED);
    }
}
