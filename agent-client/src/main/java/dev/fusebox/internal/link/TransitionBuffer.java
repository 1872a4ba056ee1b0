package dev.fusebox.internal.link;

import dev.fusebox.internal.breaker.Transition;
import dev.fusebox.internal.events.FairQueue;
import dev.fusebox.protocol.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The transitions that the control plane has not yet stored. When there are too many, the noisiest endpoint loses its
 * oldest, and its next one says so. One that has been sent is never dropped, since it may have been stored.
 */
final class TransitionBuffer {
    static final int CAPACITY = 2000;

    /** How many of an endpoint's transitions were dropped just before one that is kept. */
    private static final class Dropped {
        private long offline;
        private long backlogged;
    }

    record Numbered(
            long number,
            String endpoint,
            Transition transition,
            Map<String, Long> exceptions,
            boolean drill,
            Dropped before) {
        long droppedOffline() {
            return before.offline;
        }

        long droppedBacklogged() {
            return before.backlogged;
        }
    }

    private final FairQueue<Numbered> waiting = new FairQueue<>();
    private final List<Numbered> inFlight = new ArrayList<>();
    private long sentThrough;
    private long lastNumber;
    private long dropped;
    private boolean linked;

    synchronized void add(String endpoint, Transition transition, Map<String, Long> exceptions, boolean drill) {
        waiting.add(endpoint, new Numbered(++lastNumber, endpoint, transition, exceptions, drill, new Dropped()));
        dropped += waiting.trimTo(CAPACITY - inFlight.size(), (lost, next) -> {
            next.before.offline += lost.before.offline + (linked ? 0 : 1);
            next.before.backlogged += lost.before.backlogged + (linked ? 1 : 0);
        });
    }

    /** Those that may go out on this stream now, in order. */
    synchronized List<Numbered> takeUnsent() {
        while (inFlight.size() < Wire.TRANSITIONS_IN_FLIGHT) {
            Numbered next = waiting.poll();
            if (next == null) {
                break;
            }
            inFlight.add(next);
        }
        List<Numbered> unsent =
                inFlight.stream().filter(entry -> entry.number() > sentThrough).toList();
        if (!unsent.isEmpty()) {
            sentThrough = unsent.get(unsent.size() - 1).number();
        }
        return unsent;
    }

    synchronized void resend() {
        sentThrough = 0;
    }

    synchronized void stored(long throughNumber) {
        inFlight.removeIf(entry -> entry.number() <= throughNumber);
    }

    synchronized void linked(boolean isLinked) {
        linked = isLinked;
    }

    /** Since the agent was built. */
    synchronized long dropped() {
        return dropped;
    }
}
