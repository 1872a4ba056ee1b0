package dev.fusebox.internal.link;

import dev.fusebox.CircuitState;
import dev.fusebox.internal.endpoint.Endpoint;
import dev.fusebox.internal.engine.Engine;
import dev.fusebox.protocol.Wire;
import dev.fusebox.protocol.v1.States;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Keeps the control plane's list of this agent's endpoints the same as the engine's. Each change of that list is a large
 * write there. So once the engine evicts, names come and go only with each report, unless a newcomer is in trouble.
 */
final class StateReporter {
    private static final int ENDPOINTS_PER_MESSAGE = 500;

    private final Engine engine;
    private final Outbox outbox;
    /** The names that the control plane has on this stream. */
    private final Set<String> announced = new HashSet<>();

    private final Set<String> gone = new HashSet<>();
    private final Map<String, Endpoint> owed = new LinkedHashMap<>();

    StateReporter(Engine engine, Outbox outbox) {
        this.engine = engine;
        this.outbox = outbox;
    }

    void newStream() {
        announced.clear();
        owed.clear();
        reconcile();
    }

    /** It goes by what the engine has now, so the order in which endpoints came and went does not matter. */
    void reconcile() {
        Map<String, Endpoint> present = new HashMap<>();
        engine.endpoints().forEach(endpoint -> present.put(endpoint.name(), endpoint));
        owed.keySet().retainAll(present.keySet());
        owed.replaceAll((name, earlier) -> present.getOrDefault(name, earlier));
        present.forEach((name, endpoint) -> {
            if (!announced.contains(name) || gone.contains(name)) {
                owed.put(name, endpoint);
            }
        });
        gone.clear();
        announced.stream().filter(name -> !present.containsKey(name)).forEach(gone::add);
    }

    Optional<States.Builder> next(long now) {
        outbox.takeChanged().stream().filter(this::isUrgent).forEach(endpoint -> owed.put(endpoint.name(), endpoint));
        if (!owed.isEmpty() && announced.size() + owed.size() > Wire.MAX_ENDPOINTS) {
            reconcile();
        }
        if (owed.isEmpty() && gone.isEmpty()) {
            return Optional.empty();
        }
        States.Builder states = States.newBuilder().addAllRemoved(gone);
        announced.removeAll(gone);
        gone.clear();
        for (Iterator<Endpoint> rest = owed.values().iterator();
                rest.hasNext() && states.getEndpointsCount() < ENDPOINTS_PER_MESSAGE; ) {
            Endpoint endpoint = rest.next();
            rest.remove();
            announced.add(endpoint.name());
            states.addEndpoints(Telemetry.state(endpoint.name(), endpoint.status(), now));
        }
        return Optional.of(states);
    }

    private boolean isUrgent(Endpoint endpoint) {
        if (!outbox.isEvicting() || announced.contains(endpoint.name())) {
            return true;
        }
        var period = endpoint.status().period();
        return period != null && period.state() != CircuitState.CLOSED;
    }
}
