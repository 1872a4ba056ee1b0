package dev.fusebox.internal.link;

import dev.fusebox.internal.endpoint.Endpoint;
import dev.fusebox.internal.engine.Engine;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.internal.traffic.Traffic;
import dev.fusebox.protocol.TrafficMessages;
import dev.fusebox.protocol.v1.Report;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers one interval's traffic from the engine's endpoints, and from those that it removed meanwhile. */
final class TrafficCollector {
    /** The removed endpoints of one interval that keep their names. Any more are added up under the overflow's. */
    static final int MAX_REMOVED_BY_NAME = 2000;

    private static final String OVERFLOW = "(overflow)";
    private static final int ENDPOINTS_PER_MESSAGE = 500;

    private record Drained(Traffic traffic, @Nullable VersionedPolicy policy) {
        Drained plus(Drained later) {
            return new Drained(traffic.plus(later.traffic), later.policy);
        }
    }

    private final Engine engine;
    private final Outbox outbox;
    private final Map<String, Drained> interval = new HashMap<>();

    TrafficCollector(Engine engine, Outbox outbox) {
        this.engine = engine;
        this.outbox = outbox;
    }

    void collectRemoved() {
        for (Endpoint endpoint : outbox.takeRemoved()) {
            collect(interval.size() < MAX_REMOVED_BY_NAME ? endpoint.name() : OVERFLOW, endpoint);
        }
    }

    /** Everything since the last drain, in messages that have only their endpoints set. */
    List<Report> drain() {
        collectRemoved();
        engine.endpoints().forEach(endpoint -> collect(endpoint.name(), endpoint));
        List<Report> parts = new ArrayList<>();
        Report.Builder part = Report.newBuilder();
        interval.forEach((name, drained) -> {
            var message = TrafficMessages.toMessage(drained.traffic()).setEndpoint(name);
            VersionedPolicy policy = drained.policy();
            part.addEndpoints(policy == null ? message : message.setPolicy(Telemetry.version(policy)));
            if (part.getEndpointsCount() == ENDPOINTS_PER_MESSAGE) {
                parts.add(part.build());
                part.clearEndpoints();
            }
        });
        if (part.getEndpointsCount() > 0) {
            parts.add(part.build());
        }
        interval.clear();
        return parts;
    }

    /** Whether any traffic has escaped it since this was last asked. */
    boolean takeLoss() {
        return outbox.takeRemovedUndrained();
    }

    private void collect(String name, Endpoint endpoint) {
        Traffic traffic = endpoint.drainTraffic();
        if (traffic.hasAnything()) {
            interval.merge(name, new Drained(traffic, endpoint.reportedUnder()), Drained::plus);
        }
    }
}
