package dev.fusebox.internal.endpoint;

import dev.fusebox.CircuitState;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Chooses which endpoint stops being reported by name, to make room for another. A call records no time, so an endpoint is
 * known to be idle by its count of calls, which is looked at only when room is needed. Not thread-safe.
 */
public final class EndpointEviction {
    /** An endpoint with fewer calls than this may be a name with an id in it. */
    public static final int LASTING_CALLS = 3;

    public static final long IDLE = Duration.ofMinutes(5).toNanos();

    private static final class Use {
        /** Whether it has proved itself before it had a count of its own. */
        final boolean lasting;

        long calls;
        long since;

        Use(boolean lasting, long now) {
            this.lasting = lasting;
            this.since = now;
        }
    }

    private final Map<Endpoint, Use> uses = new LinkedHashMap<>();

    /** Those that could go at the last look, so that one look serves many evictions. */
    private final Deque<Endpoint> candidates = new ArrayDeque<>();

    int size() {
        return uses.size();
    }

    /** Does nothing for one that it has. */
    void add(Endpoint endpoint, boolean lasting, long now) {
        uses.putIfAbsent(endpoint, new Use(lasting, now));
    }

    void remove(Endpoint endpoint) {
        uses.remove(endpoint);
    }

    /** A closed endpoint that is idle or has hardly been used, or null. */
    @Nullable
    Endpoint idle(long now) {
        Endpoint found = nextCandidate(now);
        if (found != null) {
            return found;
        }
        uses.keySet().stream().filter(endpoint -> mayGo(endpoint, now)).forEach(candidates::add);
        return nextCandidate(now);
    }

    /** The endpoint that has gone longest without a call and is closed, or has long waited for a trial. Else null. */
    @Nullable
    Endpoint leastUsed(long now) {
        return uses.entrySet().stream()
                .filter(entry -> isClosed(entry.getKey())
                        || (entry.getKey().ownState() == CircuitState.HALF_OPEN
                                && now - entry.getValue().since >= IDLE))
                .max(Comparator.comparingLong(entry -> now - entry.getValue().since))
                .map(Map.Entry::getKey)
                .orElse(null);
    }

    private @Nullable Endpoint nextCandidate(long now) {
        Endpoint candidate = candidates.poll();
        while (candidate != null && !mayGo(candidate, now)) {
            candidate = candidates.poll();
        }
        return candidate;
    }

    private boolean mayGo(Endpoint endpoint, long now) {
        Use use = uses.get(endpoint);
        if (use == null) {
            return false;
        }
        long calls = endpoint.meter().callsSoFar();
        if (calls != use.calls) {
            use.calls = calls;
            use.since = now;
        }
        boolean unused = now - use.since >= IDLE || (!use.lasting && calls < LASTING_CALLS);
        return unused && isClosed(endpoint) && endpoint.load().running() == 0;
    }

    private static boolean isClosed(Endpoint endpoint) {
        return endpoint.ownState() == CircuitState.CLOSED;
    }
}
