package dev.fusebox.internal.link;

import dev.fusebox.internal.breaker.Transition;
import dev.fusebox.internal.endpoint.Endpoint;
import dev.fusebox.internal.endpoint.EndpointObserver;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Takes the engine's news from callers' threads, and holds it for the link's. For states only the endpoint is noted, so
 * its newest state is what gets sent.
 */
public final class Outbox implements EndpointObserver {
    /** The link's thread takes them within moments, so only one that is held up lets so many gather. */
    static final int MAX_REMOVED = 4000;

    private final TransitionBuffer transitions = new TransitionBuffer();
    private final Set<Endpoint> changed = ConcurrentHashMap.newKeySet();
    private final BlockingQueue<Endpoint> removed = new LinkedBlockingQueue<>(MAX_REMOVED);
    private final AtomicBoolean removedUndrained = new AtomicBoolean();
    private volatile boolean evicting;
    private volatile Runnable onNews = () -> {};

    public void onNews(Runnable action) {
        onNews = action;
    }

    @Override
    public void transitioned(Endpoint endpoint, Transition transition) {
        Map<String, Long> failures = endpoint.takeFailuresBehind(transition);
        if (transition.cause() != Transition.Cause.FLEET) {
            transitions.add(endpoint.name(), transition, failures, endpoint.isTrippedByDrill());
        }
        changed(endpoint);
    }

    @Override
    public void changed(Endpoint endpoint) {
        changed.add(endpoint);
        onNews.run();
    }

    @Override
    public void removed(Endpoint endpoint) {
        evicting = true;
        changed.remove(endpoint);
        if (!removed.offer(endpoint)) {
            removedUndrained.set(true);
        }
        onNews.run();
    }

    TransitionBuffer transitions() {
        return transitions;
    }

    /** Whether the engine has ever removed an endpoint to make room. */
    boolean isEvicting() {
        return evicting;
    }

    List<Endpoint> takeChanged() {
        List<Endpoint> taken = List.copyOf(changed);
        taken.forEach(changed::remove);
        return taken;
    }

    List<Endpoint> takeRemoved() {
        List<Endpoint> taken = new ArrayList<>();
        removed.drainTo(taken);
        return taken;
    }

    /** Whether any endpoint has gone with its last traffic, since this was last asked. */
    boolean takeRemovedUndrained() {
        return removedUndrained.getAndSet(false);
    }
}
