package dev.fusebox.internal.endpoint;

import dev.fusebox.internal.breaker.Transition;

/** Hears of changes on whatever thread made them, sometimes under a lock, so it must do no more than queue them. */
public interface EndpointObserver {
    EndpointObserver NONE = new EndpointObserver() {
        @Override
        public void transitioned(Endpoint endpoint, Transition transition) {}

        @Override
        public void changed(Endpoint endpoint) {}
    };

    void transitioned(Endpoint endpoint, Transition transition);

    /** The endpoint is new, or its {@link Endpoint#status} may differ for some other reason than a transition. */
    void changed(Endpoint endpoint);

    /** The endpoint was idle, and is no longer reported by name. Its last traffic can still be drained, and it may come back. */
    default void removed(Endpoint endpoint) {}
}
